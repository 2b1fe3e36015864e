// The base class of the `spirv.Tosa` ops, and the classes that several of them share.

#ifndef LOCKSTEP_SPIRV_TOSA_FAMILIES
#define LOCKSTEP_SPIRV_TOSA_FAMILIES

include "lowerings/spirv_tosa/Constraints.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class AttributeSyntax<string name, Attr attribute> {
  string value = !if(!isa<Enumeration>(attribute), "`<` $" # name # " `>`", "$" # name);
  string text = "`" # name # "` `=` " # value # " `,` ";
}

// Many ops are unpredictable on some inputs, so none is speculatable.
class TosaOp<string name, dag attributes, dag inputs, Type output, list<Trait> relations = []>
    : SPIRV_Op<"Tosa." # name,
               !listconcat([HasParent<"::mlir::spirv::GraphARMOp">, NoMemoryEffect], relations)> {
  let summary = name # " of the extended instruction set TOSA.001000.1";
  let cppNamespace = "::lockstep::spirv_tosa";
  let arguments = !con(attributes, inputs);
  let results = (outs output:$output);
  let availability = [MinVersion<SPIRV_V_1_5>, MaxVersion<SPIRV_V_1_6>,
                      Extension<[SPV_ARM_graph]>, Capability<[SPIRV_C_GraphARM]>];

  let hasVerifier = 0;
  let hasCustomAssemblyFormat = 0;
  let assemblyFormat =
      !interleave(!foreach(i, !range(!size(attributes)),
          AttributeSyntax<!getdagname(attributes, i), !getdagarg<Attr>(attributes, i)>.text), "") #
      "operands attr-dict `:` type(operands) `->` type(results)";

  // The conversions make the ops by name, and the usual builders are costly to compile.
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::Type":$type, "::mlir::ValueRange":$operands), [{
    $_state.addOperands(operands);
    $_state.addTypes(type);
  }]>];
}

// The operand is called `input`, or else `input1`.
class Unary<string name, list<Element> elements, string operand = "input1", dag attributes = (ins),
            list<Trait> relations = []>
    : TosaOp<name, attributes, !dag(ins, [Ranks<elements>], [operand]), Ranks<elements>,
             !listconcat([SameElements<[operand, "output"]>, SameShape<[operand, "output"]>],
                         relations)>;

class Binary<string name, list<Element> elements, dag attributes = (ins)>
    : TosaOp<name, attributes, (ins Ranks<elements>:$input1, Ranks<elements>:$input2),
             Ranks<elements>, [SameElements<["input1", "input2", "output"]>, Broadcasts<2>]>;

class Comparison<string name>
    : TosaOp<name, (ins), (ins Ranks<I32OrFloat>:$input1, Ranks<I32OrFloat>:$input2),
             Ranks<OnlyBool>, [SameElements<["input1", "input2"]>, Broadcasts<2>]>;

class Reduction<string name, list<Element> elements, dag attributes = (ins)>
    : TosaOp<name, !con((ins Axis:$axis), attributes), (ins Ranks<elements>:$input),
             Ranks<elements>,
             [SameElements<["input", "output"]>, HasAxis<"input">,
              Check<"the result is the input with size 1 on the axis",
                    "reducesTo($input, getAxis(), $output, /*keepsAxis=*/true)">]>;

class Convolution<string name, int rank, dag window, string dimensions>
    : TosaOp<name, !con(window, (ins AccType:$acc_type, BoolAttr:$local_bound)),
             (ins Ranked<I8OrI16OrFloatOrF8, rank>:$input, Ranked<I8OrFloatOrF8, rank>:$weight,
                  Ranked<I32OrI64OrFloat, 1>:$bias, Length<I8OrI16OrFloatOrF8, 1>:$input_zp,
                  Length<I8OrFloatOrF8, 1>:$weight_zp),
             Ranked<I32OrI64OrFloat, rank>,
             [ElementRows<["input", "weight", "acc_type", "output"],
                          [[OnlyI8, OnlyI8, OnlyI32, OnlyI32], [OnlyI16, OnlyI8, OnlyI64, OnlyI64],
                           [OnlyF16, OnlyF16, F16OrF32, OnlyF16],
                           [OnlyBF16, OnlyBF16, OnlyF32, OnlyBF16],
                           [OnlyF32, OnlyF32, OnlyF32, OnlyF32],
                           [OnlyF8E4M3, OnlyF8E4M3, OnlyF16, OnlyF16],
                           [OnlyF8E5M2, OnlyF8E5M2, OnlyF16, OnlyF16]]>,
              SameElements<["input", "input_zp"]>, SameElements<["weight", "weight_zp"]>,
              SameElements<["bias", "output"]>, Dimensions<dimensions>,
              Check<"the bias has one element, or one for each channel",
                    "hasLength($bias.getType(), 1) || "
                    "hasLength($bias.getType(), channelsOf($output))">]>;

class Window<int axes> {
  dag attributes =
      (ins Paddings<!mul(2, axes)>:$pad, Positives<axes>:$stride, Positives<axes>:$dilation);
}
defvar PoolWindow = (ins Positives<2>:$kernel, Positives<2>:$stride, Paddings<4>:$pad);

defvar Movable = BoolOrI8OrI16OrI32OrFloatOrF8;

class Layout<string name, dag attributes, dag others, list<Trait> relations>
    : TosaOp<name, attributes, !con((ins Ranks<Movable>:$input1), others), Ranks<Movable>,
             !listconcat([SameElements<["input1", "output"]>], relations)>;
def KeepsRank : SameRank<["input1", "output"]>;

#endif // LOCKSTEP_SPIRV_TOSA_FAMILIES
