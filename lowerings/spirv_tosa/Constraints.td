// The types, attributes and relations that the `spirv.Tosa` ops are made of.

#ifndef LOCKSTEP_SPIRV_TOSA_CONSTRAINTS
#define LOCKSTEP_SPIRV_TOSA_CONSTRAINTS

include "lowerings/spirv_tosa/Enums.td"
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"

//===-- Element types -------------------------------------------------------------------------===//

class Element<string name, Type type> {
  string spelling = name;
  Pred test = type.predicate;
}

defvar OnlyBool = [Element<"i1", I1>];
defvar OnlyI8 = [Element<"i8", I8>];
defvar OnlyI16 = [Element<"i16", I16>];
defvar OnlyI32 = [Element<"i32", I32>];
// TOSA's i48.
defvar OnlyI64 = [Element<"i64", I64>];
defvar OnlyF16 = [Element<"f16", F16>];
defvar OnlyBF16 = [Element<"bf16", BF16>];
defvar OnlyF32 = [Element<"f32", F32>];
defvar OnlyF8E4M3 = [Element<"f8E4M3FN", F8E4M3FN>];
defvar OnlyF8E5M2 = [Element<"f8E5M2", F8E5M2>];

defvar Float = !listconcat(OnlyF16, OnlyBF16, OnlyF32);
defvar F8 = !listconcat(OnlyF8E4M3, OnlyF8E5M2);
defvar F16OrF32 = !listconcat(OnlyF16, OnlyF32);
defvar I8OrI16 = !listconcat(OnlyI8, OnlyI16);
defvar I16OrI32 = !listconcat(OnlyI16, OnlyI32);
defvar I8OrI16OrI32 = !listconcat(I8OrI16, OnlyI32);
defvar I8OrI16OrI32OrI64 = !listconcat(I8OrI16OrI32, OnlyI64);
defvar I32OrFloat = !listconcat(OnlyI32, Float);
defvar I32OrI64OrFloat = !listconcat(OnlyI32, OnlyI64, Float);
defvar I32OrI64OrF16OrF32 = !listconcat(OnlyI32, OnlyI64, F16OrF32);
defvar I8OrFloatOrF8 = !listconcat(OnlyI8, Float, F8);
defvar I8OrI16OrFloat = !listconcat(I8OrI16, Float);
defvar I8OrI16OrFloatOrF8 = !listconcat(I8OrI16OrFloat, F8);
defvar I8OrI16OrI32OrFloat = !listconcat(I8OrI16OrI32, Float);
defvar I8OrI16OrI32OrI64OrFloat = !listconcat(I8OrI16OrI32OrI64, Float);
defvar I8OrI16OrI32OrFloatOrF8 = !listconcat(I8OrI16OrI32OrFloat, F8);
defvar BoolOrI8OrI16OrI32OrFloat = !listconcat(OnlyBool, I8OrI16OrI32OrFloat);
defvar BoolOrI8OrI16OrI32OrFloatOrF8 = !listconcat(BoolOrI8OrI16OrI32OrFloat, F8);

class Spelled<list<Element> elements> {
  string text = !interleave(!foreach(each, elements, each.spelling), "/");
}

// Whether the C++ expression `type` is one of `elements`.
class IsAmong<string type, list<Element> elements>
    : SubstLeaves<"$_self", type, Or<!foreach(each, elements, each.test)>>;

//===-- Tensors -------------------------------------------------------------------------------===//

class Shaped<list<Element> elements, string test, string shape>
    : Type<And<[CPred<test>, IsAmong<"elementOf($_self)", elements>]>,
           "a !spirv.arm.tensor of " # Spelled<elements>.text # " with " # shape,
           "::mlir::spirv::TensorArmType">;

class Ranks<list<Element> elements, int greatest = 6>
    : Shaped<elements, "hasRank($_self, 1, " # greatest # ")", "rank 1 to " # greatest>;
class Ranked<list<Element> elements, int rank>
    : Shaped<elements, "hasRank($_self, " # rank # ", " # rank # ")", "rank " # rank>;
class Length<list<Element> elements, int length>
    : Shaped<elements, "hasLength($_self, " # length # ")", "shape [" # length # "]">;

def Sizes : Ranked<OnlyI32, 1>;
def Spectrum : Type<CPred<"isSpectrum($_self)">,
                    "a struct of two equal !spirv.arm.tensor types of f32 with rank 3",
                    "::mlir::spirv::StructType">;

//===-- Attributes ----------------------------------------------------------------------------===//

def Axis : ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<5>]>;
def Bound : Attr<And<[CPred<"::llvm::isa<::mlir::IntegerAttr, ::mlir::FloatAttr>($_self)">,
                      IsAmong<"::llvm::cast<::mlir::TypedAttr>($_self).getType()",
                              I8OrI16OrFloat>]>,
                 "a number of " # Spelled<I8OrI16OrFloat>.text> {
  let storageType = "::mlir::Attribute";
  let returnType = "::mlir::Attribute";
  let convertFromStorage = "$_self";
}

class Numbers<int count, list<AttrConstraint> limits = []>
    : ConfinedAttr<DenseI32ArrayAttr, !listconcat([DenseArrayCount<count>], limits)>;
class Positives<int count> : Numbers<count, [DenseArrayStrictlyPositive<DenseI32ArrayAttr>]>;
class Paddings<int count> : Numbers<count, [DenseArrayNonNegative<DenseI32ArrayAttr>]>;

//===-- Relations between operands ------------------------------------------------------------===//

// `test` is C++, which may use the functions of Relations.h.
class Check<string claim, string test> : PredOpTrait<claim, CPred<test>>;

class Same<string what, string function, list<string> names>
    : Check<!interleave(names, ", ") # " have the same " # what,
            function # "({" # !interleave(!foreach(name, names, "$" # name), ", ") # "})">;
class SameElements<list<string> names> : Same<"element type", "haveSameElements", names>;
class SameRank<list<string> names> : Same<"rank", "haveSameRank", names>;
class SameShape<list<string> names> : Same<"shape", "haveSameShape", names>;

// The element types of `names` are those of one of the `rows`.
class ElementRows<list<string> names, list<list<list<Element>>> rows, string unless = "false",
                  string when = "">
    : PredOpTrait<
          when # "the types of (" # !interleave(names, ", ") # ") are one of " #
              !interleave(!foreach(row, rows,
                  "(" # !interleave(!foreach(cell, row, Spelled<cell>.text), ", ") # ")"), ", "),
          Or<!listconcat([CPred<unless>], !foreach(row, rows,
              And<!foreach(i, !range(names),
                  IsAmong<!if(!eq(names[i], "acc_type"), "accumulatorOf(*this, getAccType())",
                              "elementOf($" # names[i] # ".getType())"), row[i]>)>))>>;

// A word for each operand and for the result. Equal letters stand for equal sizes, `_` for any.
class Dimensions<string words>
    : Check<"the sizes are " # words, "hasDimensions(*this, \"" # words # "\")">;

class Broadcasts<int operands>
    : Check<"the operands have one rank and broadcast to the result",
            "broadcastsTo((*this)->getOperands().take_front(" # operands # "), $output)">;

class HasAxis<string name>
    : Check<"the axis is one of " # name # "'s", "getAxis() < rankOf($" # name # ")">;

class OnePerAxis<string name, string tensor, int times = 1>
    : Check<name # " has " # times # " for each axis of " # tensor,
            "hasLength($" # name # ".getType(), " # times # " * rankOf($" # tensor # "))">;

#endif // LOCKSTEP_SPIRV_TOSA_CONSTRAINTS
