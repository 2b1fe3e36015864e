#include "reference/tosa/Signatures.h"

#include "reference/tosa/Dialect.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

using enum Kind;
using Kinds = std::initializer_list<Kind>;
using Signatures = std::vector<Signature>;

constexpr unsigned bothProfiles = ProInt | ProFp;

Signatures operator+(Signatures a, const Signatures &b) {
  llvm::append_range(a, b);
  return a;
}

unsigned extensionOf(Kind kind) {
  switch (kind) {
  case I4:
    return ExtInt4;
  case I48:
    return ExtInt16;
  case BF16:
    return ExtBf16;
  case F8E4M3:
    return ExtFp8E4M3;
  case F8E5M2:
    return ExtFp8E5M2;
  default:
    return 0;
  }
}

/// A signature that needs what its types do, and the `extra` features.
Signatures one(Signature types, unsigned extra = 0) {
  types.profiles =
      (isFloat(types.input) || isFloat(types.output) ? ProFp : ProInt) | (extra & bothProfiles);
  types.extensions = extensionOf(types.input) | extensionOf(types.output) |
                     extensionOf(types.weight) | (extra & ~bothProfiles);
  return {types};
}

Signatures same(Kinds kinds, unsigned extra = 0, StringRef mode = {}) {
  Signatures all;
  for (Kind kind : kinds)
    all = std::move(all) + one({.input = kind, .output = kind, .mode = mode}, extra);
  return all;
}

/// From each input to each output.
Signatures cross(Kinds inputs, Kinds outputs, unsigned extra = 0) {
  Signatures all;
  for (Kind input : inputs)
    for (Kind output : outputs)
      all = std::move(all) + one({input, output}, extra);
  return all;
}

Signatures summing(Kind input, Kind output, Kind accumulator, unsigned extra = 0) {
  return one({input, output, None, accumulator}, extra);
}

Signatures convolutions() {
  return one({I8, I32, I8, I32}) + one({I8, I32, I4, I32}) + one({I16, I48, I8, I48}) +
         one({F16, F16, F16, F16}) + one({F16, F16, F16, F32}) + one({BF16, BF16, BF16, F32}) +
         one({F32, F32, F32, F32}) + one({F8E4M3, F16, F8E4M3, F16}) +
         one({F8E5M2, F16, F8E5M2, F16});
}

Signatures casts() {
  auto bothWays = [](Kinds a, Kinds b) { return cross(a, b) + cross(b, a); };
  return bothWays({Bool}, {I8, I16, I32}) + bothWays({I8}, {I16, I32}) + bothWays({I16}, {I32}) +
         bothWays({I8, I16, I32, F8E4M3, F8E5M2}, {F16, BF16, F32}) + bothWays({F16, BF16}, {F32});
}

Signatures rescales() {
  Signatures all;
  for (Kind input : {I8, I16, I32, I48})
    for (Kind output : {I8, I16, I32})
      for (Kind multiplier : {I32, I16}) {
        if (input == I48 && multiplier == I32)
          continue;
        auto rounding = [&](StringRef mode, unsigned extra) {
          all = std::move(all) + one({input, output, multiplier, None, mode}, extra);
        };
        rounding("SINGLE_ROUND", 0);
        rounding("INEXACT_ROUND", ExtInexactRound);
        if (multiplier == I32)
          rounding("DOUBLE_ROUND", ExtDoubleRound);
      }
  return all;
}

std::vector<Operator> listOperators() {
  constexpr auto in = &Signature::input;
  constexpr auto out = &Signature::output;
  constexpr auto weight = &Signature::weight;
  auto ranked = [](Kind Signature::*field, int64_t rank) {
    return Operand{field, None, rank, rank};
  };
  auto constant = [](Kind Signature::*field, Kind fixed = None) {
    return Operand{field, fixed, 1, 1, /*isCompileTime=*/true};
  };
  auto convolution = [&](int64_t rank) {
    return std::vector{ranked(in, rank), ranked(weight, rank), ranked(out, 1), constant(in),
                       constant(weight)};
  };
  const Operand any = {in};
  const Operand withAxis = {in, None, 1};
  const Operand condition = {nullptr, Bool};
  const Operand indices = {nullptr, I32, 2, 2};
  const Operand shift = constant(nullptr, I8);
  const Operand shape = constant(nullptr, Shape);

  const Signatures bools = same({Bool}, bothProfiles);
  const Signatures integers = same({I8, I16, I32});
  const Signatures sharedIntegers = same({I8, I16, I32}, bothProfiles);
  const Signatures narrow = same({I8}) + same({I16}, ExtInt16);
  const Signatures floats = same({F16, BF16, F32});
  const Signatures allFloats = floats + same({F8E4M3, F8E5M2});
  const Signatures sums = same({I32}, bothProfiles) + floats;
  const Signatures ordered = same({I32}) + floats;
  const Signatures compared = cross({I32, F16, BF16, F32}, {Bool});
  const Signatures moved = bools + integers + allFloats;
  const Signatures held = bools + sharedIntegers + same({I4, I48}) + allFloats;
  const Signatures stored = same({I8, F16, F32}, ExtVariable);
  const Signatures control = one({}, bothProfiles | ExtControlFlow);
  const StringRef nearest = "NEAREST_NEIGHBOR";
  const StringRef bilinear = "BILINEAR";

  using enum Family;
  return {
      {"argmax",
       Tensor,
       {withAxis},
       cross({I8, F16, BF16, F32, F8E4M3, F8E5M2}, {I32}) + cross({I16}, {I32}, ExtInt16)},
      {"avg_pool2d",
       Tensor,
       {ranked(in, 4), constant(in), constant(out)},
       summing(I8, I8, I32) + summing(I16, I16, I32, ExtInt16) + summing(F16, F16, F16) +
           summing(F16, F16, F32) + summing(BF16, BF16, F32) + summing(F32, F32, F32) +
           summing(F8E4M3, F8E4M3, F16) + summing(F8E5M2, F8E5M2, F16)},
      {"conv2d", Tensor, convolution(4), convolutions()},
      {"conv3d", Tensor, convolution(5), convolutions()},
      {"depthwise_conv2d", Tensor, convolution(4), convolutions()},
      {"fft2d", Tensor, {ranked(in, 3), ranked(in, 3)}, summing(F32, F32, F32, ExtFft), 2},
      {"matmul",
       Tensor,
       {ranked(in, 3), ranked(in, 3), constant(in), constant(in)},
       summing(I8, I32, I32) + summing(I16, I48, I48) + summing(F16, F16, F16) +
           summing(F16, F32, F32) + summing(BF16, F32, F32) + summing(F32, F32, F32) +
           summing(F8E4M3, F16, F16) + summing(F8E5M2, F16, F16)},
      {"max_pool2d", Tensor, {ranked(in, 4)}, narrow + allFloats},
      {"rfft2d", Tensor, {ranked(in, 3)}, summing(F32, F32, F32, ExtFft), 2},
      {"transpose_conv2d", Tensor, convolution(4), convolutions()},

      {"clamp", Activation, {any}, narrow + floats},
      {"erf", Activation, {any}, floats},
      {"sigmoid", Activation, {any}, floats},
      {"tanh", Activation, {any}, floats},

      {"add", Binary, {any, any}, sums},
      {"arithmetic_right_shift", Binary, {any, any}, integers},
      {"bitwise_and", Binary, {any, any}, integers},
      {"bitwise_or", Binary, {any, any}, integers},
      {"bitwise_xor", Binary, {any, any}, integers},
      {"intdiv", Binary, {any, any}, same({I32}, bothProfiles)},
      {"logical_and", Binary, {any, any}, bools},
      {"logical_left_shift", Binary, {any, any}, sharedIntegers},
      {"logical_right_shift", Binary, {any, any}, sharedIntegers},
      {"logical_or", Binary, {any, any}, bools},
      {"logical_xor", Binary, {any, any}, bools},
      {"maximum", Binary, {any, any}, ordered},
      {"minimum", Binary, {any, any}, ordered},
      {"mul", Binary, {any, any, shift}, cross({I8, I16}, {I32}) + sums},
      {"pow", Binary, {any, any}, floats},
      {"sub", Binary, {any, any}, sums},
      {"table", Binary, {any, constant(in)}, same({I8}) + cross({I16}, {I32}, ExtInt16)},

      {"abs", Unary, {any}, ordered},
      {"bitwise_not", Unary, {any}, integers},
      {"ceil", Unary, {any}, floats},
      {"clz", Unary, {any}, same({I32})},
      {"cos", Unary, {any}, floats},
      {"exp", Unary, {any}, floats},
      {"floor", Unary, {any}, floats},
      {"log", Unary, {any}, floats},
      {"logical_not", Unary, {any}, bools},
      {"negate", Unary, {any, constant(in), constant(out)}, integers + floats},
      {"reciprocal", Unary, {any}, floats},
      {"rsqrt", Unary, {any}, floats},
      {"sin", Unary, {any}, floats},

      {"select", Ternary, {condition, any, any}, bools + integers + floats},

      {"equal", Comparison, {any, any}, compared},
      {"greater", Comparison, {any, any}, compared},
      {"greater_equal", Comparison, {any, any}, compared},

      {"reduce_all", Reduction, {withAxis}, bools},
      {"reduce_any", Reduction, {withAxis}, bools},
      {"reduce_max", Reduction, {withAxis}, integers + floats},
      {"reduce_min", Reduction, {withAxis}, integers + floats},
      {"reduce_product", Reduction, {withAxis}, floats},
      {"reduce_sum",
       Reduction,
       {withAxis},
       summing(I32, I32, I32) + summing(F16, F16, F16) + summing(BF16, BF16, F32) +
           summing(F32, F32, F32)},

      {"concat",
       Layout,
       {withAxis},
       bools + narrow + same({I32}) + allFloats,
       1,
       /*isVariadic=*/true},
      {"pad", Layout, {withAxis, shape, constant(in)}, moved},
      {"reshape", Layout, {any, shape}, moved},
      {"reverse", Layout, {withAxis}, moved},
      {"slice", Layout, {withAxis, shape, shape}, moved},
      {"tile", Layout, {withAxis, shape}, moved},
      {"transpose", Layout, {withAxis}, moved},

      {"gather", ScatterGather, {ranked(in, 3), indices}, integers + allFloats},
      {"scatter", ScatterGather, {ranked(in, 3), indices, ranked(in, 3)}, integers + allFloats},

      {"resize",
       Image,
       {ranked(in, 4), shape, shape, shape},
       same({I8, F16, BF16, F32}, 0, nearest) + same({I16}, ExtInt16, nearest) +
           one({I8, I32, None, None, bilinear}) + one({I16, I48, None, None, bilinear}) +
           same({F16, BF16, F32}, 0, bilinear)},

      {"cast", Conversion, {any}, casts()},
      {"rescale",
       Conversion,
       {any, constant(weight), shift, constant(in), constant(out)},
       rescales()},

      {"const", Data, {}, held},
      {"identity", Data, {any}, held},
      {"const_shape", Data, {}, same({Shape}, bothProfiles)},

      {"cond_if", ControlFlow, {condition}, control, 0},
      {"while_loop", ControlFlow, {}, control, 0},

      {"variable", Variable, {}, stored, 0},
      {"variable_write", Variable, {any}, stored, 0},
      {"variable_read", Variable, {}, stored},
  };
}

/// `kindOf`, for an operand or a result of `definition`. MLIR has unsigned types, which TOSA does
/// not: they can be moved, and RESCALE's flags can say the same as they do.
Kind kindFor(const Operator &definition, Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (tensor && tensor.getElementType().isUnsignedInteger() &&
      (definition.family == Family::Layout || definition.family == Family::Data ||
       definition.name == "rescale"))
    return kindOf(IntegerType::get(type.getContext(), tensor.getElementTypeBitWidth()));
  return kindOf(type);
}

bool hasLegalRank(const Operand &operand, Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return !tensor || (tensor.getRank() >= operand.leastRank &&
                     (operand.greatestRank == maxRank || tensor.getRank() <= operand.greatestRank));
}

} // namespace

Kind kindOf(Type type) {
  if (auto tensor = dyn_cast<TensorType>(type))
    type = tensor.getElementType();
  if (auto integer = dyn_cast<IntegerType>(type)) {
    constexpr std::array<unsigned, 6> widths = {1, 4, 8, 16, 32, 48};
    const auto *width = llvm::find(widths, integer.getWidth());
    if (width == widths.end() || !integer.isSignless())
      return None;
    return Kind(int(Bool) + (width - widths.begin()));
  }
  return isa<Float32Type>(type)        ? F32
         : isa<Float16Type>(type)      ? F16
         : isa<BFloat16Type>(type)     ? BF16
         : isa<Float8E4M3FNType>(type) ? F8E4M3
         : isa<Float8E5M2Type>(type)   ? F8E5M2
         : shapeLength(type)           ? Shape
                                       : None;
}

Type typeOf(Kind kind, MLIRContext *context) {
  Builder builder(context);
  const std::array<Type, 13> types = {Type(),
                                      builder.getI1Type(),
                                      builder.getI4Type(),
                                      builder.getI8Type(),
                                      builder.getI16Type(),
                                      builder.getI32Type(),
                                      builder.getIntegerType(48),
                                      builder.getType<Float8E4M3FNType>(),
                                      builder.getType<Float8E5M2Type>(),
                                      builder.getF16Type(),
                                      builder.getBF16Type(),
                                      builder.getF32Type(),
                                      builder.getIndexType()};
  return types[size_t(kind)];
}

SmallVector<StringRef> namesOf(unsigned features) {
  constexpr std::array names = {"pro_int",     "pro_fp",       "int16",  "int4",     "bf16",
                                "fp8e4m3",     "fp8e5m2",      "fft",    "variable", "controlflow",
                                "doubleround", "inexactround", "dynamic"};
  SmallVector<StringRef> set;
  for (auto [bit, name] : llvm::enumerate(names))
    if ((features >> bit) & 1)
      set.push_back(name);
  return set;
}

const Signature *Operator::match(Operation *op) const {
  SmallVector<Kind> operandKinds;
  for (size_t i = 0; i < (isVariadic ? op->getNumOperands() : operands.size()); ++i) {
    Type type = op->getOperand(i).getType();
    if (!hasLegalRank(operand(i), type))
      return nullptr;
    operandKinds.push_back(kindFor(*this, type));
  }
  SmallVector<Kind> resultKinds;
  for (unsigned i = 0; i < results; ++i)
    resultKinds.push_back(kindFor(*this, op->getResult(i).getType()));
  auto declared = [&](StringRef attribute) {
    auto type = dyn_cast_or_null<TypeAttr>(op->getInherentAttr(attribute).value_or(nullptr));
    return type ? std::optional(kindOf(type.getValue())) : std::nullopt;
  };
  std::optional<Kind> accumulator = family == Family::Tensor ? declared("acc_type") : std::nullopt;
  std::optional<Kind> variable = family == Family::Variable ? declared("type") : std::nullopt;
  StringRef mode = signatures.front().mode.empty()
                       ? ""
                       : modeOf(op, family == Family::Image ? "mode" : "rounding_mode");

  auto found = llvm::find_if(signatures, [&](const Signature &signature) {
    for (auto [index, kind] : llvm::enumerate(operandKinds))
      if (operand(index).kindIn(signature) != kind)
        return false;
    return llvm::all_of(resultKinds, [&](Kind kind) { return kind == signature.output; }) &&
           accumulator.value_or(signature.accumulator) == signature.accumulator &&
           variable.value_or(signature.input) == signature.input && mode == signature.mode;
  });
  return found == signatures.end() ? nullptr : &*found;
}

ArrayRef<Operator> operators() {
  static const std::vector<Operator> all = listOperators();
  return all;
}

const Operator *operatorNamed(StringRef name) {
  const auto *found =
      llvm::find_if(operators(), [&](const Operator &each) { return each.name == name; });
  return found == operators().end() ? nullptr : found;
}

} // namespace lockstep::tosaops
