// Resizing and Fourier transforms.

#include "lowerings/tosa_to_linalg/Rules.h"

#include <numbers>

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;
using IntPredicate = TosaBuilder::IntPredicate;

/// How RESIZE samples the rows (dimension 1) or the columns (dimension 2).
class Sampler {
public:
  /// A point between two neighbours, `fraction / numerator` of the way from the first.
  struct Point {
    Value first;
    Value second;
    Value fraction;
  };

  Sampler(TosaBuilder &b, size_t dimension)
      : b(b), dimension(dimension), numerator(b.shape(1)[2 * dimension - 2]),
        denominator(b.shape(1)[2 * dimension - 1]), offset(b.shape(2)[dimension - 1]),
        border(b.shape(3)[dimension - 1]) {}

  bool isValid() const { return numerator > 0 && denominator > 0 && offset >= -numerator; }

  Value resultSize() const {
    Value last = b.mul(b.sub(b.sizeOf(b.input(0), dimension), 1), numerator);
    return b.add(b.div(b.add(last, border - offset), denominator), 1);
  }

  Point locate(Value output) const {
    // One pixel further on, the position is never negative, so the division rounds down.
    Value position = b.add(b.mul(output, denominator), offset + numerator);
    Value next = b.div(position, numerator);
    return {b.sub(b.binary<arith::MaxUIOp>(next, 1), 1), b.confine(next, b.input(0), dimension),
            b.rem(position, numerator)};
  }

  Value nearest(Value output) const {
    Point point = locate(output);
    Value isPastMiddle = b.compare(IntPredicate::uge, point.fraction, (numerator + 1) / 2);
    return b.select(isPastMiddle, point.second, point.first);
  }

  /// Returns the weights of the two neighbours. Integer weights add up to the numerator.
  std::pair<Value, Value> weights(Point point, Type type) const {
    if (!type.isFloat()) {
      Value second = b.resize(point.fraction, type);
      return {b.sub(b.integer(type, numerator), second), second};
    }
    Value steps = convert(b, b.resize(point.fraction, b.i32()), type);
    Value second = b.divf(steps, b.real(numerator));
    return {b.subf(b.real(1), second), second};
  }

private:
  TosaBuilder &b;
  unsigned dimension;
  int64_t numerator, denominator, offset, border;
};

Value interpolate(TosaBuilder &b, const Sampler &rows, const Sampler &columns, Values at) {
  Type type = workingType(b.resultElementType());
  Sampler::Point y = rows.locate(at[1]), x = columns.locate(at[2]);
  std::pair<Value, Value> vertical = rows.weights(y, type), horizontal = columns.weights(x, type);
  auto mix = [&](Value first, Value second, std::pair<Value, Value> weights) {
    Value part = type.isFloat() ? b.mulf(first, weights.first) : b.mul(first, weights.first);
    return multiplyAdd(b, second, weights.second, part);
  };
  auto alongRow = [&](Value row) {
    auto pixel = [&](Value column) {
      return convert(b, b.element(b.input(0), {at[0], row, column, at[3]}), type);
    };
    Value left = pixel(x.first);
    return mix(left, pixel(x.second), horizontal);
  };
  Value upper = alongRow(y.first);
  return mix(upper, alongRow(y.second), vertical);
}

LogicalResult lowerResize(TosaBuilder &b) {
  Sampler rows(b, 1), columns(b, 2);
  if (!rows.isValid() || !columns.isValid())
    return b.decline("the scale or the offset is out of range");
  Value image = b.input(0);
  Sizes sizes = b.resultSizes(4, [&](unsigned dimension) {
    if (dimension == 0 || dimension == 3)
      return b.sizeOf(image, dimension);
    return (dimension == 1 ? rows : columns).resultSize();
  });
  return b.finish(b.generate(sizes, b.resultElementType(), [&](Values at) {
    if (b.isBilinear())
      return interpolate(b, rows, columns, at);
    return b.element(image, {at[0], rows.nearest(at[1]), columns.nearest(at[2]), at[3]});
  }));
}

/// Returns the sines of a full turn in `4 * quarter` steps, where `quarter` is a power of two.
/// TOSA's bound is relative to each of them, so the angle is reduced exactly, in integers.
Value sineTable(TosaBuilder &b, Value quarter) {
  Value turn = b.mul(quarter, 4);
  return b.generate(turn, b.f32(), [&](Values at) {
    // The step from -quarter to quarter that has the same sine.
    Value ahead = b.bitAnd(b.add(at[0], quarter), b.sub(turn, 1));
    Value mirrored = b.binary<arith::MinUIOp>(ahead, b.sub(turn, ahead));
    Value step = convert(b, b.resize(b.sub(mirrored, quarter), b.i32()), b.f32());
    Value ratio = b.divf(step, convert(b, b.resize(quarter, b.i32()), b.f32()));
    Value sine = b.apply("math.sin", b.mulf(ratio, b.real(std::numbers::pi / 2)));
    // At -1, 0 and 1, the ratio is the exact sine.
    Value isExact = b.compare(IntPredicate::eq, b.bitAnd(mirrored, b.sub(quarter, 1)), 0);
    return b.select(isExact, ratio, sine);
  });
}

/// Sums by the definition of the transform. A real input has one operand.
LogicalResult lowerFourierTransform(TosaBuilder &b) {
  if (!b.resultElementType().isFloat())
    return b.declineType(b.resultElementType());
  bool isReal = b.operands.size() == 1;
  bool isInverse = !isReal && b.flag("inverse");
  Sizes image = b.sizesOf(b.input(0));
  Sizes sizes = b.resultSizes(3, [&](unsigned dimension) {
    return isReal && dimension == 2 ? b.add(b.div(image[2], 2), 1) : image[dimension];
  });
  Value quarter = b.mul(image[1], image[2]);
  Value sines = sineTable(b, quarter);
  Value lastStep = b.sub(b.mul(quarter, 4), 1);

  // The loops are those of the result, and the input's row and column.
  SmallVector<Access> inputs;
  for (unsigned position : llvm::seq(b.operands.size()))
    inputs.push_back({b.input(position), {b.loop(0), b.loop(3), b.loop(4)}});
  auto zeros = [&] { return b.inOrder(b.fill(sizes, b.real(0))); };
  return b.finish(b.loops(5, inputs, {zeros(), zeros()}, [&](Values x) {
    // The products may wrap, since a turn is a power of two.
    auto phase = [&](unsigned dimension, Value otherSize) {
      Value frequency = b.counter(dimension);
      return b.mul(b.mul(frequency, b.counter(dimension + 2)), otherSize);
    };
    Value vertical = phase(1, image[2]);
    Value step = b.mul(b.add(vertical, phase(2, image[1])), isInverse ? 4 : -4);
    Value sine = b.element(sines, b.bitAnd(step, lastStep));
    Value cosine = b.element(sines, b.bitAnd(b.add(step, quarter), lastStep));

    Values sums = x.take_back(2);
    Value real = widen(b, x[0]);
    SmallVector<Value, 2> next = {multiplyAdd(b, real, cosine, sums[0]),
                                  multiplyAdd(b, real, sine, sums[1])};
    if (!isReal) {
      Value imaginary = widen(b, x[1]);
      next[0] = b.subf(next[0], b.mulf(imaginary, sine));
      next[1] = multiplyAdd(b, imaginary, cosine, next[1]);
    }
    return next;
  }));
}

} // namespace

Rules imageRules() {
  static const TosaRule rules[] = {
      {"tosa.fft2d", lowerFourierTransform},
      {"tosa.resize", lowerResize},
      {"tosa.rfft2d", lowerFourierTransform},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
