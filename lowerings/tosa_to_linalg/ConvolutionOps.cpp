// Convolutions, pooling and matrix multiplication.
//
// Floats accumulate in f32, the widest `acc_type`. An integer sum starts from the bias; it wraps,
// so the order of its terms does not matter.

#include "lowerings/tosa_to_linalg/Rules.h"

#include <cmath>

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;
using IntPredicate = TosaBuilder::IntPredicate;

// The operands of a convolution.
enum : unsigned { Input, Weight, Bias, InputZero, WeightZero };

Type accumulatorType(TosaBuilder &b) {
  auto declared = cast_if_present<TypeAttr>(b.attribute("acc_type"));
  Type result = b.resultElementType();
  return declared && !result.isFloat() ? declared.getValue() : workingType(result);
}

/// How a window slides over the spatial dimensions: all but the first and the last.
struct Window {
  explicit Window(TosaBuilder &b)
      : b(b), pad(b.numbers("pad")), stride(b.numbers("stride")), dilation(stride.size(), 1) {
    if (b.attribute("dilation"))
      dilation.assign(b.numbers("dilation"));
  }

  /// Returns the sizes of the result, given those of the window and the number of channels.
  Sizes resultSizes(Values kernel, function_ref<Value()> channels) const {
    return b.resultSizes(stride.size() + 2, [&](unsigned dimension) {
      if (dimension > stride.size())
        return channels();
      Value size = b.sizeOf(b.input(Input), dimension);
      if (dimension == 0)
        return size;
      unsigned axis = dimension - 1;
      Value last = b.add(size, pad[2 * size_t{axis}] + pad[2 * axis + 1] - 1);
      Value reach = b.mul(b.sub(kernel[axis], 1), dilation[axis]);
      return b.add(b.div(b.sub(last, reach), stride[axis]), 1);
    });
  }

  Value padded(Value tensor, Value scalar) const {
    SmallVector<int64_t> amounts(pad.size() + 4, 0);
    llvm::copy(pad, amounts.begin() + 2);
    return b.pad(tensor, amounts, scalar);
  }

  /// Returns the attributes of a named op.
  SmallVector<NamedAttribute, 2> attributes() const {
    return {{"strides", b.rewriter.getI64TensorAttr(stride)},
            {"dilations", b.rewriter.getI64TensorAttr(dilation)}};
  }

  TosaBuilder &b;
  ArrayRef<int64_t> pad;
  ArrayRef<int64_t> stride;
  SmallVector<int64_t> dilation;
};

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
  return b.generate(sizes, accumulatorType(b), [&](Values indices) {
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
  Value weight = factor(b, Weight);
  Sizes filter = b.sizesOf(weight);
  Sizes sizes = window.resultSizes(Values(filter).drop_front(), [&] { return filter[0]; });
  // In three dimensions, linalg has only the layout with the output channels last.
  if (window.stride.size() == 3)
    weight = b.transpose(weight, {1, 2, 3, 4, 0});
  return b.finish(convolve(b, window, weight, biased(b, sizes, lastIndex)));
}

LogicalResult lowerDepthwiseConvolution(TosaBuilder &b) {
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
  Value input = factor(b, Input), weight = factor(b, Weight);
  ArrayRef<int64_t> pad = b.numbers("out_pad"), stride = b.numbers("stride");
  Sizes image = b.sizesOf(input), filter = b.sizesOf(weight);
  Sizes sizes = b.resultSizes(4, [&](size_t dimension) {
    if (dimension == 0 || dimension == 3)
      return dimension == 0 ? image[0] : filter[0];
    Value spread = b.mul(b.sub(image[dimension], 1), stride[dimension - 1]);
    return b.add(b.add(spread, filter[dimension]), pad[2 * dimension - 2] + pad[2 * dimension - 1]);
  });
  Type type = accumulatorType(b);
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
  SmallVector<Value> factors = {factor(b, 0), factor(b, 1)};
  Sizes sizes = b.resultSizes(
      3, [&](unsigned dimension) { return b.sizeOf(factors[dimension == 2], dimension); });
  Value lhsZero = zeroPointOf(b, factors[0], 2);
  bool isQuantized = appendZeroPoints(b, factors, lhsZero, zeroPointOf(b, factors[1], 3));
  return b.finish(b.named(isQuantized ? "linalg.quantized_batch_matmul" : "linalg.batch_matmul",
                          factors, b.fill(sizes, b.zero(accumulatorType(b)))));
}

/// The window of a pooling op, over an input that is padded with a neutral value.
struct Pool : Window {
  Pool(TosaBuilder &b, Value neutral)
      : Window(b), kernel(b.numbers("kernel")), input(padded(b.input(Input), neutral)) {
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
    Value overhang = b.sub(b.add(start, kernel[axis]), b.sizeOf(b.input(Input), 1 + axis));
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
  Extremum maximum{/*isMaximum=*/true, b.ignoresNaN()};
  Type type = elementTypeOf(b.input(Input));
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
  Type type = accumulatorType(b), result = b.resultElementType();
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
  Type type = elementTypeOf(b.input(Input));
  Pool pool(b, b.zero(type));
  return b.finish(type.isFloat() ? averageFloats(b, pool) : averageIntegers(b, pool));
}

/// A sum has no meaning for a mix of integers and floats, which MLIR's verifier may let through.
template <LogicalResult (*lower)(TosaBuilder &)>
LogicalResult checked(TosaBuilder &b) {
  return failed(b.checkSameKind()) ? failure() : lower(b);
}

} // namespace

Rules convolutionRules() {
  static const TosaRule rules[] = {
      {"tosa.avg_pool2d", checked<lowerAveragePool>},
      {"tosa.conv2d", checked<lowerConvolution>, "linalg.conv_2d_nhwc_fhwc"},
      {"tosa.conv3d", checked<lowerConvolution>, "linalg.conv_3d_ndhwc_dhwcf"},
      {"tosa.depthwise_conv2d", checked<lowerDepthwiseConvolution>,
       "linalg.depthwise_conv_2d_nhwc_hwcm"},
      {"tosa.matmul", checked<lowerMatMul>},
      {"tosa.max_pool2d", checked<lowerMaxPool>},
      {"tosa.transpose_conv2d", checked<lowerTransposeConvolution>},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
