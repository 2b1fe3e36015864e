// Convolutions and matrix multiplication.
//
// An integer sum starts from the bias; it wraps, so the order of its terms does not matter.

#include "lowerings/tosa_to_linalg/Rules.h"
#include "lowerings/tosa_to_linalg/Window.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;
using IntPredicate = TosaBuilder::IntPredicate;

// The operands of a convolution.
enum : unsigned { Input, Weight, Bias, InputZero, WeightZero };

/// Returns an operand in a type that a named op can extend to its accumulator's.
Value factor(TosaBuilder &b, unsigned position) {
  Value tensor = b.input(position);
  return elementTypeOf(tensor).isFloat(8) ? b.convertElements(tensor, b.f32()) : tensor;
}

/// Returns the zero point of `tensor`. That of a float tensor is always 0.
Value zeroPointOf(TosaBuilder &b, Value tensor, unsigned position) {
  Type type = elementTypeOf(tensor);
  return type.isFloat() ? b.zero(type) : b.zeroPoint(position, type);
}

/// Appends the zero points to `factors` if either may be nonzero, and tells whether it did.
bool appendZeroPoints(TosaBuilder &b, SmallVectorImpl<Value> &factors, Value lhs, Value rhs) {
  if (lhs.getType().isFloat() || (knownInt(lhs) == 0 && knownInt(rhs) == 0))
    return false;
  factors.append({b.resize(lhs, b.i32()), b.resize(rhs, b.i32())});
  return true;
}

/// Returns accumulators that hold the bias. `channel` maps their indices to the output channel.
Value biased(TosaBuilder &b, Values sizes, TosaBuilder::Body channel) {
  Value bias = b.input(Bias);
  return b.generate(sizes, b.accumulatorType(), [&](Values indices) {
    Value position = channel(indices);
    return b.element(bias,
                     typeOf(bias).getDimSize(0) > 1 ? position : b.confine(position, bias, 0));
  });
}

Value lastIndex(Values indices) { return indices.back(); }

/// Emits the rule's named op, or its quantized form.
Value convolve(TosaBuilder &b, const Window &window, Value weight, Value initial) {
  Value input = factor(b, Input);
  Value inputZero = zeroPointOf(b, input, InputZero);
  SmallVector<Value> factors = {window.padded(input, inputZero), weight};
  bool isQuantized = appendZeroPoints(b, factors, inputZero, zeroPointOf(b, weight, WeightZero));
  return b.named((b.target + (isQuantized ? "_q" : "")).str(), factors, initial,
                 window.attributes());
}

LogicalResult lowerConvolution(TosaBuilder &b) {
  Window window(b);
  if (failed(window.stride.size() == 3 ? b.checkSizes({"n...c", "o...c", "n...o"})
                                       : b.checkSizes({"n..c", "o..c", "n..o"})))
    return failure();
  Value weight = factor(b, Weight);
  Sizes filter = b.sizesOf(weight);
  Sizes sizes = window.resultSizes(Values(filter).drop_front(), [&] { return filter[0]; });
  // In three dimensions, linalg has only the layout with the output channels last.
  if (window.stride.size() == 3)
    weight = b.transpose(weight, {1, 2, 3, 4, 0});
  return b.finish(convolve(b, window, weight, biased(b, sizes, lastIndex)));
}

LogicalResult lowerDepthwiseConvolution(TosaBuilder &b) {
  if (failed(b.checkSizes({"n..c", "..c.", "n..."})))
    return failure();
  Window window(b);
  Value weight = factor(b, Weight);
  Sizes filter = b.sizesOf(weight);
  // The named op has a dimension for the channel and one for its multiple.
  Sizes sizes = window.resultSizes(filter, [&] { return filter[2]; });
  sizes.back() = filter[2];
  sizes.push_back(filter[3]);
  Value initial =
      biased(b, sizes, [&](Values at) { return multiplyAdd(b, at[3], filter[3], at[4]); });
  return b.finish(b.mergeDimensions(convolve(b, window, weight, initial), 3));
}

/// Each output gathers from the inputs that would scatter to it.
LogicalResult lowerTransposeConvolution(TosaBuilder &b) {
  if (failed(b.checkSizes({"n..c", "o..c", "n..o"})))
    return failure();
  Value input = factor(b, Input), weight = factor(b, Weight);
  ArrayRef<int64_t> pad = b.numbers("out_pad"), stride = b.numbers("stride");
  Sizes image = b.sizesOf(input), filter = b.sizesOf(weight);
  Sizes sizes = b.resultSizes(4, [&](size_t dimension) {
    if (dimension == 0 || dimension == 3)
      return dimension == 0 ? image[0] : filter[0];
    Value spread = b.mul(b.sub(image[dimension], 1), stride[dimension - 1]);
    return b.add(b.add(spread, filter[dimension]), pad[2 * dimension - 2] + pad[2 * dimension - 1]);
  });
  Type type = b.accumulatorType();
  auto centered = [&](Value value, unsigned zeroPoint) {
    value = convert(b, value, type);
    return type.isFloat() ? value : b.sub(value, b.zeroPoint(zeroPoint, type));
  };

  // The loops are those of the result, the kernel's row and column, and the input channel.
  Access taps = {weight, {b.loop(3), b.loop(4), b.loop(5), b.loop(6)}};
  return b.finish(b.loops(7, taps, b.inOrder(biased(b, sizes, lastIndex)), [&](Values x) {
    Sizes source = {b.counter(0)};
    Value contributes;
    for (size_t axis : {0, 1}) {
      Value position = b.sub(b.counter(1 + axis), pad[2 * axis]);
      position = b.sub(position, b.counter(4 + axis));
      // An input contributes if the nearest one within the image lands exactly here.
      Value quotient = b.div(b.binary<arith::MaxSIOp>(position, 0), stride[axis]);
      source.push_back(b.confine(quotient, input, 1 + axis));
      Value lands = b.compare(IntPredicate::eq, b.mul(source.back(), stride[axis]), position);
      contributes = contributes ? b.bitAnd(contributes, lands) : lands;
    }
    source.push_back(b.counter(6));
    Value value = centered(b.element(input, source), InputZero);
    Value sum = multiplyAdd(b, value, centered(x[0], WeightZero), x[1]);
    return SmallVector<Value, 2>{b.select(contributes, sum, x[1])};
  }));
}

LogicalResult lowerMatMul(TosaBuilder &b) {
  if (failed(b.checkSizes({"nhc", "ncw", "nhw"})))
    return failure();
  SmallVector<Value> factors = {factor(b, 0), factor(b, 1)};
  Sizes sizes = b.resultSizes(
      3, [&](unsigned dimension) { return b.sizeOf(factors[dimension == 2], dimension); });
  Value lhsZero = zeroPointOf(b, factors[0], 2);
  bool isQuantized = appendZeroPoints(b, factors, lhsZero, zeroPointOf(b, factors[1], 3));
  return b.finish(b.named(isQuantized ? "linalg.quantized_batch_matmul" : "linalg.batch_matmul",
                          factors, b.fill(sizes, b.zero(b.accumulatorType()))));
}

} // namespace

Rules convolutionRules() {
  static const TosaRule rules[] = {
      {"tosa.conv2d", ofOneKind<lowerConvolution>, "linalg.conv_2d_nhwc_fhwc"},
      {"tosa.conv3d", ofOneKind<lowerConvolution>, "linalg.conv_3d_ndhwc_dhwcf"},
      {"tosa.depthwise_conv2d", ofOneKind<lowerDepthwiseConvolution>,
       "linalg.depthwise_conv_2d_nhwc_hwcm"},
      {"tosa.matmul", ofOneKind<lowerMatMul>},
      {"tosa.transpose_conv2d", ofOneKind<lowerTransposeConvolution>},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
