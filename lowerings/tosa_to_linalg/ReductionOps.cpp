// The ops that fold one axis.

#include "lowerings/tosa_to_linalg/Rules.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;
using FloatPredicate = TosaBuilder::FloatPredicate;

Type accumulatorType(TosaBuilder &b) { return workingType(elementTypeOf(b.input(0))); }

Sizes sizesWithoutAxis(TosaBuilder &b) {
  Sizes sizes = b.sizesOf(b.input(0));
  sizes.erase(sizes.begin() + b.axis());
  return sizes;
}

LogicalResult reduce(TosaBuilder &b, Value identity, function_ref<Value(Value, Value)> combine) {
  if (failed(b.checkAxis()))
    return failure();
  Value result = b.reduce(b.input(0), b.fill(sizesWithoutAxis(b), identity), b.axis(),
                          [&](Values x) { return combine(widen(b, x[0]), x[1]); });
  return b.finish(b.insertDimension(b.convertElements(result, b.resultElementType()), b.axis()));
}

/// Reduces integers with `IntOp` and floats with `FloatOp`, which is `void` if there is none.
template <int identity, typename IntOp, typename FloatOp = void>
LogicalResult lowerReduction(TosaBuilder &b) {
  Type type = accumulatorType(b);
  if constexpr (std::is_void_v<FloatOp>) {
    if (!type.isInteger(1))
      return b.declineType(elementTypeOf(b.input(0)));
  } else if (type.isFloat()) {
    return reduce(b, b.real(identity), [&](Value x, Value y) { return b.apply<FloatOp>({x, y}); });
  }
  return reduce(b, b.integer(type, identity),
                [&](Value x, Value y) { return b.apply<IntOp>({x, y}); });
}

template <bool isMaximum>
LogicalResult lowerExtremum(TosaBuilder &b) {
  Extremum extremum{isMaximum, b.ignoresNaN()};
  return reduce(b, extremum.identity(b, accumulatorType(b)),
                [&](Value x, Value y) { return extremum(b, x, y); });
}

/// Whether `value` ranks above `best`. NaN ranks lowest if it is ignored, and else highest.
Value ranksAbove(TosaBuilder &b, Value value, Value best) {
  if (!value.getType().isFloat())
    return b.compare(TosaBuilder::IntPredicate::sgt, value, best);
  Value isGreaterOrUnordered = b.compare(FloatPredicate::UGT, value, best);
  Value number = b.ignoresNaN() ? value : best;
  return b.bitAnd(isGreaterOrUnordered, b.compare(FloatPredicate::ORD, number, number));
}

LogicalResult lowerArgMax(TosaBuilder &b) {
  if (failed(b.checkAxis()))
    return failure();
  Sizes sizes = sizesWithoutAxis(b);
  Access input = b.inOrder(b.input(0));
  Access positions = input;
  positions.subscripts.erase(positions.subscripts.begin() + b.axis());
  positions.tensor = b.fill(sizes, b.zero(b.i32()));
  Value lowest = Extremum{/*isMaximum=*/true, b.ignoresNaN()}.identity(b, accumulatorType(b));
  Access maxima = {b.fill(sizes, lowest), positions.subscripts};

  ValueRange results = b.loops(rankOf(input.tensor), input, {positions, maxima}, [&](Values x) {
    Value value = widen(b, x[0]);
    Value wins = ranksAbove(b, value, x[2]);
    Value position = b.resize(b.counter(b.axis()), b.i32());
    return SmallVector<Value, 2>{b.select(wins, position, x[1]), b.select(wins, value, x[2])};
  });
  return b.finish(results.front());
}

} // namespace

Rules reductionRules() {
  static const TosaRule rules[] = {
      {"tosa.argmax", lowerArgMax},
      {"tosa.reduce_all", lowerReduction<1, arith::AndIOp>},
      {"tosa.reduce_any", lowerReduction<0, arith::OrIOp>},
      {"tosa.reduce_max", lowerExtremum<true>},
      {"tosa.reduce_min", lowerExtremum<false>},
      {"tosa.reduce_product", lowerReduction<1, arith::MulIOp, arith::MulFOp>},
      {"tosa.reduce_sum", lowerReduction<0, arith::AddIOp, arith::AddFOp>},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
