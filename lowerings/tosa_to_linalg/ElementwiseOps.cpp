// The ops that compute each element from those at the same position, with broadcasting.

#include "lowerings/tosa_to_linalg/Rules.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;
using IntPredicate = TosaBuilder::IntPredicate;
using FloatPredicate = TosaBuilder::FloatPredicate;

template <bool isMaximum>
Value extremum(TosaBuilder &b, Values x) {
  return Extremum{isMaximum, b.ignoresNaN()}(b, x[0], x[1]);
}

template <auto predicate>
Value comparison(TosaBuilder &b, Values x) {
  return b.compare(predicate, x[0], x[1]);
}

Value unchanged(TosaBuilder &, Values x) { return x[0]; }
Value choose(TosaBuilder &b, Values x) { return b.select(x[0], x[1], x[2]); }
Value invert(TosaBuilder &b, Values x) { return b.binary<arith::XOrIOp>(x[0], -1); }
Value reciprocal(TosaBuilder &b, Values x) { return b.divf(b.real(1), x[0]); }

Value clamp(TosaBuilder &b, Values x) {
  auto bound = [&](StringRef name) {
    Attribute value = b.attribute(name);
    if (auto real = dyn_cast<FloatAttr>(value))
      return b.real(real.getValueAsDouble());
    return b.integer(x[0].getType(), cast<IntegerAttr>(value).getValue().getSExtValue());
  };
  Value raised = Extremum{/*isMaximum=*/true, b.ignoresNaN()}(b, x[0], bound("min_val"));
  return Extremum{/*isMaximum=*/false, /*ignoresNaN=*/false}(b, raised, bound("max_val"));
}

Value arithmeticRightShift(TosaBuilder &b, Values x) {
  Value shifted = b.apply<arith::ShRSIOp>(x);
  if (!b.flag("round"))
    return shifted;
  // The mask of the last bit shifted out is empty for a shift by 0.
  Type type = shifted.getType();
  Value mask = b.shiftRight(b.shiftLeft(b.integer(type, 1), x[1]), 1);
  Value roundsUp = b.compare(IntPredicate::ne, b.bitAnd(x[0], mask), 0);
  return b.add(shifted, b.resize(roundsUp, type, /*isUnsigned=*/true));
}

Value multiply(TosaBuilder &b, Values x) {
  Type type = b.resultElementType();
  Value lhs = b.resize(x[0], type), rhs = b.resize(x[1], type);
  // Only a product of i32 may be shifted.
  if (x[0].getType() != b.i32())
    return b.mul(lhs, rhs);
  Value shift = b.scalar(b.input(2));
  if (knownInt(shift) == 0)
    return b.mul(lhs, rhs);
  Value scaled = b.resize(scale(b, lhs, rhs, shift), type);
  if (knownInt(shift))
    return scaled;
  Value product = b.mul(lhs, rhs);
  return b.select(b.compare(IntPredicate::eq, shift, 0), product, scaled);
}

Value negate(TosaBuilder &b, Values x) {
  Type type = x[0].getType();
  Type wide = elementWidth(type) < 32 ? b.i32() : type;
  Value inputZero = b.zeroPoint(1, wide);
  Value offset = b.add(inputZero, b.zeroPoint(2, wide));
  return b.saturate(b.sub(offset, b.resize(x[0], wide)), type);
}

Value lookUp(TosaBuilder &b, Values x) {
  auto entry = [&](Value position) {
    return b.element(b.input(1), b.resize(position, b.rewriter.getIndexType()));
  };
  Value value = b.resize(x[0], b.i32());
  if (x[0].getType().isInteger(8))
    return entry(b.add(value, 128));
  Value position = b.shiftRight(b.add(value, 32768), 7);
  Value base = b.resize(entry(position), b.i32());
  Value slope = b.sub(b.resize(entry(b.add(position, 1)), b.i32()), base);
  Value fraction = b.bitAnd(value, 127);
  return multiplyAdd(b, slope, fraction, b.shiftLeft(base, 7));
}

/// INEXACT_ROUND always accepts the result of SINGLE_ROUND.
Value rescale(TosaBuilder &b, Values x) {
  unsigned rank = rankOf(b.input(0));
  Value channel = b.flag("per_channel") && rank > 0 ? b.counter(rank - 1) : b.index(0);
  Value multiplier = b.element(b.input(1), channel);
  Value shift = b.element(b.input(2), channel);

  bool fromUnsigned = b.flag("input_unsigned"), toUnsigned = b.flag("output_unsigned");
  Type wide = elementWidth(x[0].getType()) < 32 ? b.i32() : x[0].getType();
  Value value = b.resize(x[0], wide, fromUnsigned);
  value = b.sub(value, b.zeroPoint(3, wide, fromUnsigned));
  value = scale(b, value, multiplier, shift, b.roundsTwice());
  value = b.add(value, b.zeroPoint(4, b.i32(), toUnsigned));
  return b.saturate(value, b.resultElementType(), toUnsigned);
}

Value applyScale(TosaBuilder &b, Values x) { return scale(b, x[0], x[1], x[2], b.roundsTwice()); }

/// How to compute one element: with the op of a name, with a function, or not at all.
struct Kernel {
  using Function = Value (*)(TosaBuilder &, Values);

  constexpr Kernel() = default;
  constexpr Kernel(const char *name) : name(name) {}
  constexpr Kernel(Function function) : function(function) {}

  explicit operator bool() const { return name || function; }
  Value operator()(TosaBuilder &b, Values x) const {
    return name ? b.apply(name, x) : function(b, x);
  }

  const char *name = nullptr;
  Function function = nullptr;
};

struct Elementwise {
  StringLiteral name;
  /// How many operands, from the first on, are broadcast to the result. A kernel reads any others.
  unsigned arity;
  Kernel onIntegers;
  Kernel onFloats;
  /// Whether `onFloats` takes its operands as they are, and not as f32.
  bool keepsType = false;
};

constexpr Elementwise table[] = {
    {"tosa.abs", 1, "math.absi", "math.absf"},
    {"tosa.add", 2, "arith.addi", "arith.addf"},
    {"tosa.apply_scale", 3, applyScale, {}},
    {"tosa.arithmetic_right_shift", 2, arithmeticRightShift, {}},
    {"tosa.bitwise_and", 2, "arith.andi", {}},
    {"tosa.bitwise_not", 1, invert, {}},
    {"tosa.bitwise_or", 2, "arith.ori", {}},
    {"tosa.bitwise_xor", 2, "arith.xori", {}},
    {"tosa.cast", 1, unchanged, unchanged, /*keepsType=*/true},
    {"tosa.ceil", 1, {}, "math.ceil"},
    {"tosa.clamp", 1, clamp, clamp},
    {"tosa.clz", 1, "math.ctlz", {}},
    {"tosa.cos", 1, {}, "math.cos"},
    {"tosa.equal", 2, comparison<IntPredicate::eq>, comparison<FloatPredicate::OEQ>},
    {"tosa.erf", 1, {}, +[](TosaBuilder &b, Values x) { return errorFunction(b, x[0]); }},
    {"tosa.exp", 1, {}, "math.exp"},
    {"tosa.floor", 1, {}, "math.floor"},
    {"tosa.greater", 2, comparison<IntPredicate::sgt>, comparison<FloatPredicate::OGT>},
    {"tosa.greater_equal", 2, comparison<IntPredicate::sge>, comparison<FloatPredicate::OGE>},
    {"tosa.intdiv", 2, "arith.divsi", {}},
    {"tosa.log", 1, {}, "math.log"},
    {"tosa.logical_and", 2, "arith.andi", {}},
    {"tosa.logical_left_shift", 2, "arith.shli", {}},
    {"tosa.logical_not", 1, invert, {}},
    {"tosa.logical_or", 2, "arith.ori", {}},
    {"tosa.logical_right_shift", 2, "arith.shrui", {}},
    {"tosa.logical_xor", 2, "arith.xori", {}},
    {"tosa.maximum", 2, extremum<true>, extremum<true>},
    {"tosa.minimum", 2, extremum<false>, extremum<false>},
    {"tosa.mul", 2, multiply, "arith.mulf"},
    {"tosa.negate", 1, negate, "arith.negf"},
    {"tosa.pow", 2, {}, +[](TosaBuilder &b, Values x) { return power(b, x[0], x[1]); }},
    {"tosa.reciprocal", 1, {}, reciprocal},
    {"tosa.rescale", 1, rescale, {}},
    {"tosa.rsqrt", 1, {}, "math.rsqrt"},
    {"tosa.select", 3, choose, choose, /*keepsType=*/true},
    {"tosa.sigmoid", 1, {}, +[](TosaBuilder &b, Values x) { return sigmoid(b, x[0]); }},
    {"tosa.sin", 1, {}, "math.sin"},
    {"tosa.sub", 2, "arith.subi", "arith.subf"},
    {"tosa.table", 1, lookUp, {}},
    {"tosa.tanh", 1, {}, "math.tanh"},
};

/// Runs a body over tensors of equal rank, whose dimensions of size 1 are repeated.
class Broadcast {
public:
  Broadcast(TosaBuilder &b, Values tensors) : b(b), tensors(tensors), rank(rankOf(tensors[0])) {
    sizes = b.resultSizes(rank, [&](unsigned dimension) { return commonSize(dimension); });
  }

  Value map(TosaBuilder::Body body) {
    SmallVector<Access> accesses;
    for (Value tensor : tensors)
      if (isAffine(tensor))
        accesses.push_back(affineAccess(tensor));
    return b.map(sizes, b.resultElementType(), accesses, [&](Values arguments) {
      SmallVector<Value> elements;
      const Value *next = arguments.begin();
      for (Value tensor : tensors)
        elements.push_back(isAffine(tensor) ? *next++ : extract(tensor));
      return body(elements);
    });
  }

private:
  static bool isUnit(Value tensor, unsigned dimension) {
    return typeOf(tensor).getDimSize(dimension) == 1;
  }

  Value commonSize(unsigned dimension) {
    for (Value tensor : tensors)
      if (typeOf(tensor).getDimSize(dimension) > 1)
        return b.sizeOf(tensor, dimension);
    Value size;
    for (Value tensor : tensors) {
      if (isUnit(tensor, dimension))
        continue;
      Value own = b.sizeOf(tensor, dimension);
      size = size ? b.binary<arith::MaxUIOp>(size, own) : own;
    }
    return size ? size : b.index(1);
  }

  /// Whether only the run can tell if the dimension is repeated.
  bool mayRepeat(Value tensor, unsigned dimension) const {
    auto mayBeLarger = [&](Value other) { return other != tensor && !isUnit(other, dimension); };
    return typeOf(tensor).isDynamicDim(dimension) && llvm::any_of(tensors, mayBeLarger);
  }

  /// Whether the tensor is an operand of the loop nest. A splat becomes a scalar instead.
  bool isAffine(Value tensor) const {
    return !splatOf(tensor) && llvm::none_of(llvm::seq(rank), [&](unsigned dimension) {
      return mayRepeat(tensor, dimension);
    });
  }

  Access affineAccess(Value tensor) const {
    Access access = b.inOrder(tensor);
    for (unsigned dimension : llvm::seq(rank))
      if (isUnit(tensor, dimension) && knownInt(sizes[dimension]) != 1)
        access.subscripts[dimension] = b.rewriter.getAffineConstantExpr(0);
    return access;
  }

  Value extract(Value tensor) {
    Sizes indices;
    for (unsigned dimension : llvm::seq(rank)) {
      Value position = b.counter(dimension);
      bool repeats = isUnit(tensor, dimension) || mayRepeat(tensor, dimension);
      indices.push_back(repeats ? b.confine(position, tensor, dimension) : position);
    }
    return b.element(tensor, indices);
  }

  TosaBuilder &b;
  Values tensors;
  unsigned rank;
  Sizes sizes;
};

/// Declines what MLIR's verifier lets through although a kernel has no meaning for it.
LogicalResult checkOperands(TosaBuilder &b, const Elementwise &entry, Values tensors) {
  if (!llvm::all_equal(llvm::map_range(tensors, rankOf)))
    return b.decline("the operands differ in rank");
  SmallVector<std::string> layouts(tensors.size() + 1);
  for (unsigned dimension : llvm::seq(rankOf(tensors[0]))) {
    layouts.back() += char('a' + dimension);
    for (auto [layout, tensor] : llvm::zip(layouts, tensors))
      layout += typeOf(tensor).getDimSize(dimension) == 1 ? '.' : layouts.back().back();
  }
  if (failed(b.checkSizes(layouts)))
    return failure();
  Type element = elementTypeOf(tensors.back());
  if (!(element.isFloat() ? entry.onFloats : entry.onIntegers))
    return b.declineType(element);
  if (entry.onIntegers.function == lookUp && !element.isInteger(8) && !element.isInteger(16))
    return b.declineType(element);
  if (entry.onIntegers.function == rescale && b.flag("output_unsigned") &&
      elementWidth(b.resultElementType()) >= 32)
    return b.decline("an unsigned result must have 8 or 16 bits");
  bool readsIntegers = !element.isFloat() && entry.arity < b.operands.size();
  return readsIntegers ? b.checkSameKind() : success();
}

LogicalResult lowerElementwise(TosaBuilder &b) {
  const Elementwise &entry =
      *llvm::find_if(table, [&](const Elementwise &row) { return row.name == b.target; });
  // Only `apply_scale` also takes scalars and vectors.
  if (!isa<TensorType>(b.operands[0].getType()))
    return b.replace(b.resize(entry.onIntegers(b, b.operands), b.resultElementType()));

  SmallVector<Value> tensors;
  for (unsigned position : llvm::seq(entry.arity))
    tensors.push_back(b.input(position));
  if (failed(checkOperands(b, entry, tensors)))
    return failure();
  return b.finish(Broadcast(b, tensors).map([&](Values elements) {
    if (!elements.back().getType().isFloat())
      return entry.onIntegers(b, elements);
    auto prepare = [&](Value element) { return entry.keepsType ? element : widen(b, element); };
    return entry.onFloats(b, llvm::map_to_vector(elements, prepare));
  }));
}

} // namespace

Rules elementwiseRules() {
  static const auto rules = llvm::map_to_vector(table, [](const Elementwise &entry) {
    return TosaRule{entry.name, lowerElementwise, entry.name};
  });
  return rules;
}

} // namespace lockstep::tosa_to_linalg
