// The 66 ops of SPIR-V's extended instruction set TOSA.001000.1, in the order of their opcodes.

include "lowerings/spirv_tosa/Families.td"

//===-- Tensor operators ----------------------------------------------------------------------===//

def ArgMaxOp : TosaOp<"ArgMax", (ins Axis:$axis, NaNMode:$nan_mode),
    (ins Ranks<I8OrI16OrFloatOrF8>:$input), Ranks<OnlyI32, 5>,
    [HasAxis<"input">, Check<"the result is the input without the axis, or else [1]",
                             "reducesTo($input, getAxis(), $output, /*keepsAxis=*/false)">]>;

def AvgPool2DOp : TosaOp<"AvgPool2D", !con(PoolWindow, (ins AccType:$acc_type)),
    (ins Ranked<I8OrI16OrFloatOrF8, 4>:$input, Length<I8OrI16OrFloatOrF8, 1>:$input_zp,
         Length<I8OrI16OrFloatOrF8, 1>:$output_zp),
    Ranked<I8OrI16OrFloatOrF8, 4>,
    [SameElements<["input", "input_zp", "output_zp", "output"]>, Dimensions<"N__C _ _ N__C">,
     ElementRows<["input", "acc_type"],
                 [[I8OrI16, OnlyI32], [Float, OnlyF32], [OnlyF16, OnlyF16], [F8, OnlyF16]]>]>;

def Conv2DOp : Convolution<"Conv2D", 4, Window<2>.attributes, "N__C O__C _ _ _ N__O">;
def Conv3DOp : Convolution<"Conv3D", 5, Window<3>.attributes, "N___C O___C _ _ _ N___O">;
def DepthwiseConv2DOp
    : Convolution<"DepthwiseConv2D", 4, Window<2>.attributes, "N__C __C_ _ _ _ N___">;

def FFT2DOp : TosaOp<"FFT2D", (ins BoolAttr:$inverse, BoolAttr:$local_bound),
    (ins Ranked<OnlyF32, 3>:$input_real, Ranked<OnlyF32, 3>:$input_imag), Spectrum,
    [Dimensions<"NHW NHW NHW">]>;

def MatMulOp : TosaOp<"MatMul", (ins),
    (ins Ranked<I8OrI16OrFloatOrF8, 3>:$A, Ranked<I8OrI16OrFloatOrF8, 3>:$B,
         Length<I8OrI16OrFloatOrF8, 1>:$A_zp, Length<I8OrI16OrFloatOrF8, 1>:$B_zp),
    Ranked<I32OrI64OrF16OrF32, 3>,
    [SameElements<["A", "B", "A_zp", "B_zp"]>, Dimensions<"NHC NCW _ _ NHW">,
     ElementRows<["A", "output"], [[OnlyI8, OnlyI32], [OnlyI16, OnlyI64], [Float, OnlyF32],
                                   [OnlyF16, OnlyF16], [F8, OnlyF16]]>]>;

def MaxPool2DOp : TosaOp<"MaxPool2D", !con(PoolWindow, (ins NaNMode:$nan_mode)),
    (ins Ranked<I8OrI16OrFloatOrF8, 4>:$input), Ranked<I8OrI16OrFloatOrF8, 4>,
    [SameElements<["input", "output"]>, Dimensions<"N__C N__C">]>;

def RFFT2DOp : TosaOp<"RFFT2D", (ins BoolAttr:$local_bound), (ins Ranked<OnlyF32, 3>:$input_real),
    Spectrum, [Dimensions<"NH_ NH_">]>;

def TransposeConv2DOp : Convolution<"TransposeConv2D", 4,
    (ins Numbers<4>:$out_pad, Positives<2>:$stride), "N__C O__C _ _ _ N__O">;

//===-- Activations ---------------------------------------------------------------------------===//

def ClampOp : Unary<"Clamp", I8OrI16OrFloat, "input",
    (ins Bound:$min_val, Bound:$max_val, NaNMode:$nan_mode),
    [Check<"the bounds have the input's element type and are in order",
           "areBoundsOf($input, getMinVal(), getMaxVal())">]>;
def ErfOp : Unary<"Erf", Float, "input">;
def SigmoidOp : Unary<"Sigmoid", Float, "input">;
def TanhOp : Unary<"Tanh", Float, "input">;

//===-- Binary operators ----------------------------------------------------------------------===//

def AddOp : Binary<"Add", I32OrFloat>;
def ArithmeticRightShiftOp : Binary<"ArithmeticRightShift", I8OrI16OrI32, (ins BoolAttr:$round)>;
def BitwiseAndOp : Binary<"BitwiseAnd", I8OrI16OrI32>;
def BitwiseOrOp : Binary<"BitwiseOr", I8OrI16OrI32>;
def BitwiseXorOp : Binary<"BitwiseXor", I8OrI16OrI32>;
def IntDivOp : Binary<"IntDiv", OnlyI32>;
def LogicalAndOp : Binary<"LogicalAnd", OnlyBool>;
def LogicalLeftShiftOp : Binary<"LogicalLeftShift", I8OrI16OrI32>;
def LogicalRightShiftOp : Binary<"LogicalRightShift", I8OrI16OrI32>;
def LogicalOrOp : Binary<"LogicalOr", OnlyBool>;
def LogicalXorOp : Binary<"LogicalXor", OnlyBool>;
def MaximumOp : Binary<"Maximum", I32OrFloat, (ins NaNMode:$nan_mode)>;
def MinimumOp : Binary<"Minimum", I32OrFloat, (ins NaNMode:$nan_mode)>;

def MulOp : TosaOp<"Mul", (ins),
    (ins Ranks<I8OrI16OrI32OrFloat>:$input1, Ranks<I8OrI16OrI32OrFloat>:$input2,
         Length<OnlyI8, 1>:$shift),
    Ranks<I32OrFloat>,
    [SameElements<["input1", "input2"]>, Broadcasts<2>,
     ElementRows<["input1", "output"], [[I8OrI16OrI32, OnlyI32], [OnlyF16, OnlyF16],
                                        [OnlyBF16, OnlyBF16], [OnlyF32, OnlyF32]]>]>;

def PowOp : Binary<"Pow", Float>;
def SubOp : Binary<"Sub", I32OrFloat>;

def TableOp : TosaOp<"Table", (ins), (ins Ranks<I8OrI16>:$input1, Ranked<I8OrI16, 1>:$table),
    Ranks<!listconcat(OnlyI8, OnlyI32)>,
    [SameElements<["input1", "table"]>, SameShape<["input1", "output"]>,
     ElementRows<["input1", "output"], [[OnlyI8, OnlyI8], [OnlyI16, OnlyI32]]>,
     Check<"the table has 256 entries of i8 or 513 of i16",
           "hasLength($table.getType(), elementOf($table.getType()).isInteger(8) ? 256 : 513)">]>;

//===-- Unary operators -----------------------------------------------------------------------===//

def AbsOp : Unary<"Abs", I32OrFloat>;
def BitwiseNotOp : Unary<"BitwiseNot", I8OrI16OrI32>;
def CeilOp : Unary<"Ceil", Float>;
def ClzOp : Unary<"Clz", OnlyI32>;
def CosOp : Unary<"Cos", Float>;
def ExpOp : Unary<"Exp", Float>;
def FloorOp : Unary<"Floor", Float>;
def LogOp : Unary<"Log", Float>;
def LogicalNotOp : Unary<"LogicalNot", OnlyBool>;

def NegateOp : TosaOp<"Negate", (ins),
    (ins Ranks<I8OrI16OrI32OrFloat>:$input1, Length<I8OrI16OrI32OrFloat, 1>:$input1_zp,
         Length<I8OrI16OrI32OrFloat, 1>:$output_zp),
    Ranks<I8OrI16OrI32OrFloat>,
    [SameElements<["input1", "input1_zp", "output_zp", "output"]>,
     SameShape<["input1", "output"]>]>;

def ReciprocalOp : Unary<"Reciprocal", Float>;
def RsqrtOp : Unary<"Rsqrt", Float>;
def SinOp : Unary<"Sin", Float>;

//===-- Selection, comparisons and reductions -------------------------------------------------===//

def SelectOp : TosaOp<"Select", (ins),
    (ins Ranks<OnlyBool>:$condition, Ranks<BoolOrI8OrI16OrI32OrFloat>:$true_value,
         Ranks<BoolOrI8OrI16OrI32OrFloat>:$false_value),
    Ranks<BoolOrI8OrI16OrI32OrFloat>,
    [SameElements<["true_value", "false_value", "output"]>, Broadcasts<3>]>;

def EqualOp : Comparison<"Equal">;
def GreaterOp : Comparison<"Greater">;
def GreaterEqualOp : Comparison<"GreaterEqual">;

def ReduceAllOp : Reduction<"ReduceAll", OnlyBool>;
def ReduceAnyOp : Reduction<"ReduceAny", OnlyBool>;
def ReduceMaxOp : Reduction<"ReduceMax", I8OrI16OrI32OrFloat, (ins NaNMode:$nan_mode)>;
def ReduceMinOp : Reduction<"ReduceMin", I8OrI16OrI32OrFloat, (ins NaNMode:$nan_mode)>;
def ReduceProductOp : Reduction<"ReduceProduct", Float>;
def ReduceSumOp : Reduction<"ReduceSum", I32OrFloat>;

//===-- Data movement -------------------------------------------------------------------------===//

def ConcatOp : TosaOp<"Concat", (ins Axis:$axis), (ins Variadic<Ranks<Movable>>:$input1),
    Ranks<Movable>,
    [HasAxis<"output">, Check<"one or more tensors of the result's element type join to its shape",
                              "joinsTo(getInput1(), getAxis(), $output)">]>;

def PadOp : Layout<"Pad", (ins), (ins Sizes:$padding, Length<Movable, 1>:$pad_const),
    [KeepsRank, SameElements<["input1", "pad_const"]>, OnePerAxis<"padding", "input1", 2>]>;
def ReshapeOp : Layout<"Reshape", (ins), (ins Sizes:$shape),
    [OnePerAxis<"shape", "output">,
     Same<"number of elements", "haveSameCount", ["input1", "output"]>]>;
def ReverseOp : Unary<"Reverse", Movable, "input1", (ins Axis:$axis), [HasAxis<"input1">]>;
def SliceOp : Layout<"Slice", (ins), (ins Sizes:$start, Sizes:$size),
    [KeepsRank, OnePerAxis<"start", "input1">, OnePerAxis<"size", "input1">]>;
def TileOp : Layout<"Tile", (ins), (ins Sizes:$multiples),
    [KeepsRank, OnePerAxis<"multiples", "input1">]>;
def TransposeOp : Layout<"Transpose", (ins DenseI32ArrayAttr:$perms), (ins),
    [KeepsRank, Check<"perms is a permutation that gives the result's shape",
                      "permutesTo($input1, getPerms(), $output)">]>;

def GatherOp : TosaOp<"Gather", (ins),
    (ins Ranked<I8OrI16OrI32OrFloatOrF8, 3>:$values, Ranked<OnlyI32, 2>:$indices),
    Ranked<I8OrI16OrI32OrFloatOrF8, 3>,
    [SameElements<["values", "output"]>, Dimensions<"NKC NW NWC">]>;

def ScatterOp : TosaOp<"Scatter", (ins),
    (ins Ranked<I8OrI16OrI32OrFloatOrF8, 3>:$values_in, Ranked<OnlyI32, 2>:$indices,
         Ranked<I8OrI16OrI32OrFloatOrF8, 3>:$input),
    Ranked<I8OrI16OrI32OrFloatOrF8, 3>,
    [SameElements<["values_in", "input", "output"]>, Dimensions<"NKC NW NWC NKC">]>;

//===-- Images and conversions ----------------------------------------------------------------===//

class ResizeRows<string mode, list<list<list<Element>>> integers>
    : ElementRows<["input", "output"],
                  !listconcat(integers, !foreach(each, Float, [[each], [each]])),
                  "getMode() != ResizeMode::" # mode, "in mode " # mode # ", ">;

def ResizeOp : TosaOp<"Resize", (ins ResizeMode:$mode),
    (ins Ranked<I8OrI16OrFloat, 4>:$input, Length<OnlyI32, 4>:$scale, Length<OnlyI32, 2>:$offset,
         Length<OnlyI32, 2>:$border),
    Ranked<I8OrI16OrI32OrI64OrFloat, 4>,
    [ResizeRows<"NearestNeighbor", [[OnlyI8, OnlyI8], [OnlyI16, OnlyI16]]>,
     ResizeRows<"Bilinear", [[OnlyI8, OnlyI32], [OnlyI16, OnlyI64]]>,
     Dimensions<"N__C _ _ _ N__C">]>;

def CastOp : TosaOp<"Cast", (ins), (ins Ranks<Movable>:$input), Ranks<Movable>,
    [SameShape<["input", "output"]>,
     Check<"the element type changes", "!haveSameElements({$input, $output})">,
     ElementRows<["input", "output"],
                 [[OnlyBool, I8OrI16OrI32], [I8OrI16OrI32, BoolOrI8OrI16OrI32OrFloat],
                  [Float, !listconcat(I8OrI16OrI32, OnlyF32, F8)], [OnlyF32, Float],
                  [F8, Float]]>]>;

def RescaleOp : TosaOp<"Rescale",
    (ins BoolAttr:$scale32, RoundingMode:$rounding_mode, BoolAttr:$per_channel,
         BoolAttr:$input_unsigned, BoolAttr:$output_unsigned),
    (ins Ranks<I8OrI16OrI32OrI64>:$input, Ranked<I16OrI32, 1>:$multiplier, Ranked<OnlyI8, 1>:$shift,
         Length<I8OrI16OrI32OrI64, 1>:$input_zp, Length<I8OrI16OrI32, 1>:$output_zp),
    Ranks<I8OrI16OrI32>,
    [SameElements<["input", "input_zp"]>, SameElements<["output", "output_zp"]>,
     SameShape<["input", "output"]>,
     ElementRows<["input", "multiplier"], [[I8OrI16OrI32, OnlyI32]], "!getScale32()",
                 "with scale32, ">,
     ElementRows<["multiplier"], [[OnlyI16]], "getScale32()", "without scale32, ">,
     ElementRows<["input", "output"], [[I8OrI16, I8OrI16]],
                 "!getInputUnsigned() && !getOutputUnsigned()", "with an unsigned side, ">,
     Check<"at most one side is unsigned", "!getInputUnsigned() || !getOutputUnsigned()">,
     Check<"DoubleRound has scale32",
           "getScale32() || getRoundingMode() != RoundingMode::DoubleRound">,
     SameShape<["multiplier", "shift"]>,
     Check<"there is one multiplier, or with per_channel one for each channel",
           "hasLength($multiplier.getType(), getPerChannel() ? channelsOf($input) : 1)">]>;
