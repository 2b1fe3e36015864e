// The maximum and the average over a window.

#include "lowerings/tosa_to_linalg/Rules.h"
#include "lowerings/tosa_to_linalg/Window.h"

#include <cmath>

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;

/// The window of a pooling op, over an input that is padded with a neutral value.
struct Pool : Window {
  Pool(TosaBuilder &b, Value neutral)
      : Window(b), kernel(b.numbers("kernel")), input(padded(b.input(0), neutral)) {
    Sizes extent = {b.index(kernel[0]), b.index(kernel[1])};
    sizes = resultSizes(extent, [&] { return b.sizeOf(input, 3); });
    shape = b.empty(extent, b.f32());
  }

  /// Folds each window into `initial` with a named op.
  Value fold(StringRef name, Value initial) const {
    return b.named(name, {input, shape}, b.fill(sizes, initial), attributes());
  }

  /// Folds each window into `initial`. `combine` gets a widened element and the accumulator.
  Value fold(function_ref<Value(Value, Value)> combine, Value initial) const {
    Access taps = b.inOrder(input);
    for (unsigned axis : {0, 1})
      taps.subscripts[1 + axis] = b.loop(1 + axis) * stride[axis] + b.loop(4 + axis);
    Access extent = {shape, {b.loop(4), b.loop(5)}};
    auto body = [&](Values x) { return SmallVector<Value, 2>{combine(widen(b, x[0]), x[2])}; };
    return b.loops(6, {taps, extent}, b.inOrder(b.fill(sizes, initial)), body).front();
  }

  /// Returns the most rows or columns of a window that can be padding.
  int64_t mostMissing(size_t axis) const {
    return std::min(pad[2 * axis] + pad[2 * axis + 1], kernel[axis] - 1);
  }

  /// Returns, in a body over the result, how many rows or columns of the window are padding.
  Value missing(size_t axis) const {
    if (mostMissing(axis) == 0)
      return b.index(0);
    Value start = b.sub(b.mul(b.counter(1 + axis), stride[axis]), pad[2 * axis]);
    Value overhang = b.sub(b.add(start, kernel[axis]), b.sizeOf(b.input(0), 1 + axis));
    Value after = b.binary<arith::MaxSIOp>(overhang, 0);
    return b.sub(after, b.binary<arith::MinSIOp>(start, 0));
  }

  /// Returns, as an i32, how many taps remain when those rows and columns are `missing`.
  Value count(Values missing) const {
    Value rows = b.sub(b.index(kernel[0]), missing[0]);
    return b.resize(b.mul(rows, b.sub(b.index(kernel[1]), missing[1])), b.i32());
  }

  ArrayRef<int64_t> kernel;
  Value input;
  Sizes sizes;
  /// Gives linalg the size of the window. Its elements are not used.
  Value shape;
};

LogicalResult lowerMaxPool(TosaBuilder &b) {
  if (failed(b.checkSizes({"n..c", "n..c"})))
    return failure();
  Extremum maximum{/*isMaximum=*/true, b.ignoresNaN()};
  Type type = elementTypeOf(b.input(0));
  Pool pool(b, maximum.identity(b, type));
  Value lowest = maximum.identity(b, workingType(type));
  if (type.isFloat(8) || (type.isFloat() && maximum.ignoresNaN))
    return b.finish(pool.fold([&](Value x, Value y) { return maximum(b, x, y); }, lowest));
  return b.finish(pool.fold("linalg.pooling_nhwc_max", lowest));
}

/// Returns the multipliers and the shifts that divide by the number of taps, as tables indexed by
/// the missing rows and columns. To compute them in the program would take a 64-bit division.
std::pair<Value, Value> reciprocalScales(TosaBuilder &b, const Pool &pool) {
  auto type = RankedTensorType::get({pool.mostMissing(0) + 1, pool.mostMissing(1) + 1}, b.i32());
  SmallVector<int32_t> multipliers, shifts;
  for (int64_t rows : llvm::seq(type.getDimSize(0))) {
    for (int64_t columns : llvm::seq(type.getDimSize(1))) {
      uint64_t count = (pool.kernel[0] - rows) * (pool.kernel[1] - columns);
      unsigned bits = llvm::Log2_64_Ceil(count);
      multipliers.push_back((((uint64_t{1} << 30) + 1) << bits) / count);
      shifts.push_back(30 + bits);
    }
  }
  return {b.constant(DenseElementsAttr::get(type, ArrayRef(multipliers))),
          b.constant(DenseElementsAttr::get(type, ArrayRef(shifts)))};
}

Value averageIntegers(TosaBuilder &b, const Pool &pool) {
  Type type = b.accumulatorType(), result = b.resultElementType();
  Value sums = pool.fold("linalg.pooling_nhwc_sum", b.zero(type));
  std::pair<Value, Value> scales = reciprocalScales(b, pool);
  Value inputZero = b.zeroPoint(1, type), outputZero = b.zeroPoint(2, b.i32());
  return b.map(pool.sizes, result, b.inOrder(sums), [&](Values x) {
    Sizes missing = {pool.missing(0), pool.missing(1)};
    Value sum = x[0];
    if (knownInt(inputZero) != 0)
      sum = b.sub(sum, b.mul(b.resize(pool.count(missing), type), inputZero));
    Value multiplier = b.element(scales.first, missing);
    Value mean = scale(b, sum, multiplier, b.element(scales.second, missing));
    return b.saturate(b.add(mean, outputZero), result);
  });
}

/// The terms are scaled down by a power of two, so that a finite mean has a finite sum.
Value averageFloats(TosaBuilder &b, const Pool &pool) {
  int bits = llvm::Log2_64_Ceil(pool.kernel[0] * pool.kernel[1]);
  Value weight = b.real(std::ldexp(1.0, -bits));
  Value sums =
      pool.fold([&](Value x, Value sum) { return multiplyAdd(b, x, weight, sum); }, b.real(0));
  return b.map(pool.sizes, b.resultElementType(), b.inOrder(sums), [&](Values x) {
    Value count = convert(b, pool.count({pool.missing(0), pool.missing(1)}), b.f32());
    return b.divf(x[0], b.mulf(count, weight));
  });
}

LogicalResult lowerAveragePool(TosaBuilder &b) {
  if (failed(b.checkSizes({"n..c", "n..c"})))
    return failure();
  Type type = elementTypeOf(b.input(0));
  Pool pool(b, b.zero(type));
  return b.finish(type.isFloat() ? averageFloats(b, pool) : averageIntegers(b, pool));
}

} // namespace

Rules poolingRules() {
  static const TosaRule rules[] = {
      {"tosa.avg_pool2d", ofOneKind<lowerAveragePool>},
      {"tosa.max_pool2d", ofOneKind<lowerMaxPool>},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
