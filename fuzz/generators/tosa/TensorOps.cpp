// Recipes for convolutions, pooling, RESIZE, MATMUL, FFT and the reductions.
#include "fuzz/generators/tosa/Site.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

/// The greatest stride and dilation at level 8K.
constexpr int64_t maxStep = 8192;

/// A sum of floats that meets an infinity or a NaN mostly has no bound, so few may.
Bounds summable(const Signature &signature, Choices &choices) {
  if (isFloat(signature.input))
    return choices.percent(8) ? Bounds() : Bounds::around(64);
  return Bounds::of(signature.input) & Bounds::around(INT32_MAX / maxElements);
}

Bounds weightsOf(Site &site) {
  if (isFloat(site.signature.input) && !site.choices.percent(4))
    return Bounds::around(4);
  return Bounds::of(site.signature.weight == Kind::None ? site.signature.input
                                                        : site.signature.weight);
}

/// How far an element may lie from its zero point.
double reachOf(const Tensor &tensor, const Tensor &zero) {
  return tensor.bounds.magnitude() + zero.bounds.magnitude();
}

/// `least` or a little more, and seldom much more.
int64_t from(Choices &choices, int64_t least) {
  return least + (choices.percent(6) ? choices.between(3, 8) : choices.pick({0, 0, 0, 1, 1, 2}));
}

/// How a kernel moves over the spatial axes of an image.
struct Window {
  enum Motion { Convolving, Pooling, Transposed };

  Window(Site &site, Motion motion)
      : shape(site.input.shape), isPointwise(site.choices.percent(12)) {
    for (Size &size : MutableArrayRef(shape).drop_front().drop_back())
      size.value = motion == Transposed ? spread(site.choices, size.value)
                                        : slide(site.choices, size.value, motion == Pooling);
    site.setList(motion == Transposed ? "out_pad" : "pad", pad);
    site.setList("stride", stride);
    if (motion != Transposed)
      site.setList(motion == Pooling ? "kernel" : "dilation",
                   motion == Pooling ? kernel : dilation);
  }

  /// Adds an axis of `size`, and returns the size of the result.
  int64_t slide(Choices &choices, int64_t size, bool isPooling) {
    while (true) {
      int64_t taps = isPointwise ? 1 : choices.percent(30) ? 2 : from(choices, 1);
      int64_t gap = isPooling ? 1 : choices.percent(2) ? maxStep : from(choices, 1);
      std::array ends = {from(choices, 0), from(choices, 0)};
      int64_t travel = size - 1 + ends[0] + ends[1] - (taps - 1) * gap;
      int64_t step = isPointwise           ? 1
                     : choices.percent(2)  ? maxStep
                     : choices.percent(25) ? 2
                                           : from(choices, 1);
      if (travel < 0 || travel % step != 0 || travel / step > size + 1 ||
          (isPooling && std::max(ends[0], ends[1]) >= taps))
        continue;
      add(taps, gap, step, ends);
      return travel / step + 1;
    }
  }

  /// The same for TRANSPOSE_CONV2D, whose negative pads crop.
  int64_t spread(Choices &choices, int64_t size) {
    while (true) {
      int64_t taps = from(choices, 1);
      int64_t step = from(choices, 1);
      auto end = [&] { return choices.percent(45) ? 0 : choices.between(1 - taps, 2); };
      std::array ends = {end(), end()};
      int64_t result = (size - 1) * step + ends[0] + ends[1] + taps;
      if (result < 1 || result > 2 * size + 3)
        continue;
      add(taps, 1, step, ends);
      return result;
    }
  }

  void add(int64_t taps, int64_t gap, int64_t step, std::array<int64_t, 2> ends) {
    kernel.push_back(taps);
    dilation.push_back(gap);
    stride.push_back(step);
    llvm::append_range(pad, ends);
  }

  Numbers kernel;
  Numbers dilation;
  Numbers stride;
  Numbers pad;
  /// That of the result, with the input's channels.
  Shape shape;
  /// Whether kernel and stride are 1 on every axis, as in many layers of real networks.
  bool isPointwise;
};

void convolve(Site &site) {
  const Signature &signature = site.signature;
  Graph &graph = site.graph;
  bool isDepthwise = site.definition.name == "depthwise_conv2d";
  Window window(site, site.definition.name == "transpose_conv2d" ? Window::Transposed
                                                                 : Window::Convolving);
  Shape shape = window.shape;
  Size channels = shape.back();
  Size filters = {site.choices.pick({1, 1, 2, 2, 3})};
  Shape weightShape;
  for (int64_t taps : window.kernel)
    weightShape.push_back({taps});
  int64_t terms = countOf(weightShape) * (isDepthwise ? 1 : channels.value);
  weightShape.push_back(channels);
  weightShape.insert(isDepthwise ? weightShape.end() : weightShape.begin(), filters);
  shape.back().value = filters.value * (isDepthwise ? channels.value : 1);
  if (countOf(shape) > maxElements || countOf(weightShape) > maxElements)
    return;

  Tensor weight = site.choices.percent(40)
                      ? graph.constant(signature.weight, weightShape, weightsOf(site))
                      : graph.operand(signature.weight, weightShape, weightsOf(site));
  for (auto [axis, size] : llvm::enumerate(MutableArrayRef(shape).drop_front().drop_back()))
    size.isDynamic |= weight.shape[axis + !isDepthwise].isDynamic;
  shape.back().isDynamic = isDepthwise ? channels.isDynamic || weight.shape.back().isDynamic
                                       : weight.shape.front().isDynamic;
  Tensor inputZero = graph.zeroPoint(signature.input);
  Tensor weightZero = graph.zeroPoint(signature.weight);
  double sum = double(terms) * reachOf(site.input, inputZero) * reachOf(weight, weightZero);
  double spare = isFloat(signature.output)  ? 16
                 : site.choices.percent(20) ? Bounds::of(signature.output).hi - sum
                                            : 4096;
  Tensor bias = graph.operand(signature.output, {site.choices.percent(25) ? Size() : shape.back()},
                              Bounds::around(spare), weight.value);
  site.isLoose = isFloat(signature.output);
  site.finish({site.input, weight, bias, inputZero, weightZero}, shape,
              Bounds::around(sum + bias.bounds.magnitude()));
}

void maxPool(Site &site) {
  site.finish(site.input, Window(site, Window::Pooling).shape, site.input.bounds);
}

void averagePool(Site &site) {
  Kind kind = site.signature.input;
  Window window(site, Window::Pooling);
  site.isLoose = isFloat(kind);
  site.finish({site.input, site.graph.zeroPoint(kind), site.graph.zeroPoint(kind)}, window.shape,
              isFloat(kind) ? Bounds::around(2 * site.input.bounds.magnitude()) : Bounds());
}

void multiplyMatrices(Site &site) {
  Kind kind = site.signature.input;
  const Shape &shape = site.input.shape;
  Tensor other = site.graph.operand(kind, {shape[0], shape[2], {site.choices.between(1, 4)}},
                                    weightsOf(site), site.input.value);
  std::array zeros = {site.graph.zeroPoint(kind), site.graph.zeroPoint(kind)};
  site.isLoose = isFloat(kind);
  site.finish({site.input, other, zeros[0], zeros[1]}, {shape[0], shape[1], other.shape[2]},
              Bounds::around(double(shape[2].value) * reachOf(site.input, zeros[0]) *
                             reachOf(other, zeros[1])));
}

void resize(Site &site) {
  Choices &choices = site.choices;
  Shape shape = site.input.shape;
  Numbers scale, offsets, borders;
  while (offsets.size() < 2) {
    Size &size = shape[offsets.size() + 1];
    int64_t n = choices.percent(85)   ? choices.pick({1, 2, 2, 3, 4, 4, 6, 8})
                : choices.percent(50) ? 2048
                                      : choices.between(1, 2048);
    int64_t d = choices.between((n + 255) / 256, choices.percent(80) ? n + 1 : 16 * n - 1);
    int64_t offset =
        choices.percent(40) ? 0 : choices.between(-n, choices.percent(85) ? n : 16 * n - 1);
    int64_t result = choices.percent(30) ? size.value : choices.between(1, size.value + 3);
    int64_t border = (result - 1) * d - (size.value - 1) * n + offset;
    if (border < -16 * n || border >= n)
      continue;
    scale.append({n, d});
    offsets.push_back(offset);
    borders.push_back(border);
    size.value = result;
  }
  site.isLoose = isFloat(site.signature.input);
  double gain = site.signature.output == site.signature.input ? 1 : double(scale[0] * scale[2]);
  site.finish({site.input, site.graph.shapeConstant(scale), site.graph.shapeConstant(offsets),
               site.graph.shapeConstant(borders)},
              shape, Bounds::around(site.input.bounds.magnitude() * (gain + site.isLoose)));
}

void toPowersOfTwo(Shape &shape) {
  for (Size &size : llvm::drop_begin(shape))
    size.value = int64_t(std::bit_floor(uint64_t(size.value)));
}

void transform(Site &site) {
  Shape shape = site.input.shape;
  SmallVector<Tensor, 2> parts = {site.input};
  if (site.definition.name == "fft2d")
    parts.push_back(site.graph.operand(Kind::F32, shape, Bounds::around(64), site.input.value));
  else
    shape[2].value = shape[2].value / 2 + 1;
  site.isLoose = true;
  site.finish(parts, shape,
              Bounds::around(2 * double(countOf(site.input.shape)) *
                             (site.input.bounds | parts.back().bounds).magnitude()));
}

void findMaximum(Site &site) {
  Shape shape = site.input.shape;
  size_t axis = site.chooseAxis();
  auto last = double(shape[axis].value - 1);
  shape.erase(shape.begin() + axis);
  site.finish(site.input, shape, {0, last});
}

/// A product of floats has a bound only if no partial product overflows or underflows.
Bounds factors(const Signature &, Choices &choices) {
  return choices.pick<Bounds>({{0.5, 2}, {-2, -0.5}, {-4, 4}, {-4, 4}, {}});
}

void reduce(Site &site) {
  Shape shape = site.input.shape;
  auto count = double(std::exchange(shape[site.chooseAxis()], {}).value);
  Bounds bounds = site.input.bounds;
  bool isSum = site.definition.name == "reduce_sum";
  if (isSum || site.definition.name == "reduce_product") {
    bounds =
        Bounds::around(isSum ? bounds.magnitude() * count : std::pow(bounds.magnitude(), count));
    site.isLoose = isFloat(site.signature.input);
  }
  site.finish(site.input, shape, bounds);
}

} // namespace

ArrayRef<Recipe> tensorRecipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {"conv2d", convolve, summable},
      {"conv3d", convolve, summable},
      {"depthwise_conv2d", convolve, summable},
      {"transpose_conv2d", convolve, summable},
      {"max_pool2d", maxPool},
      {"avg_pool2d", averagePool, summable},
      {"matmul", multiplyMatrices, summable},
      {"resize", resize, summable},
      {"fft2d", transform, summable, toPowersOfTwo},
      {"rfft2d", transform, summable, toPowersOfTwo},
      {"argmax", findMaximum},
      {"reduce_all", reduce},
      {"reduce_any", reduce},
      {"reduce_max", reduce},
      {"reduce_min", reduce},
      {"reduce_product", reduce, factors},
      {"reduce_sum", reduce, summable},
  });
  return recipes;
}

} // namespace lockstep::tosagen
