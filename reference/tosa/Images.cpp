// TOSA's RESIZE and Fourier transforms.
#include "reference/tosa/Setup.h"

#include <numbers>

using namespace mlir;

namespace lockstep::tosaops {
namespace {

/// The two inputs that an output lies between on one axis, and their weights, which sum to the
/// scale's numerator.
struct Neighbours {
  std::array<int64_t, 2> at;
  std::array<int64_t, 2> weight;

  int64_t unit() const { return weight[0] + weight[1]; }
  size_t nearest() const { return weight[1] >= weight[0]; }
};

class Resampling {
public:
  explicit Resampling(Setup &setup) : input(setup.shape(0)), output(input) {
    Dims scale = setup.extents(1, 4);
    Dims offsets = setup.extents(2, 2);
    Dims borders = setup.extents(3, 2);
    constexpr int64_t sizeLimit = 16384;
    for (size_t axis = 0; axis < 2; ++axis) {
      int64_t size = input[axis + 1];
      int64_t n = scale[2 * axis];
      int64_t d = scale[2 * axis + 1];
      int64_t offset = offsets[axis];
      setup.errorIf(n <= 0 || n > 2048 || d <= 0 || d >= 16 * n, "the scale is out of range");
      setup.errorIf(offset < -n || offset >= 16 * n, "the offset is out of range");
      setup.errorIf(borders[axis] < -16 * n || borders[axis] >= n, "the border is out of range");
      if (setup.hasFailed())
        return;
      int64_t span = (size - 1) * n - offset + borders[axis];
      int64_t count = output[axis + 1] = span / d + 1;
      setup.errorIf(span % d != 0, "the scale does not divide the image");
      setup.errorIf(std::max(size, count) >= sizeLimit, "the image is too large");
      for (int64_t i = 0; i < count && !setup.hasFailed(); ++i) {
        int64_t before = llvm::divideFloorSigned(i * d + offset, n);
        int64_t rest = i * d + offset - before * n;
        axes[axis].push_back(
            {{std::max<int64_t>(before, 0), std::min(before + 1, size - 1)}, {n - rest, rest}});
      }
    }
    setup.yield(output);
  }

  /// Sets each output to `sample(y, x, offsets)`. `offsets[2 * i + j]` is where the input at
  /// `y.at[i]` and `x.at[j]` lies.
  template <typename Sample>
  void run(const Call &call, Sample sample) const {
    Element *out = call.out[0];
    for (int64_t batch = 0; batch < input[0]; ++batch)
      for (const Neighbours &y : axes[0])
        for (const Neighbours &x : axes[1])
          for (int64_t channel = 0; channel < input[3]; ++channel) {
            std::array<int64_t, 4> offsets{};
            for (size_t i = 0; i < 4; ++i)
              offsets[i] =
                  ((batch * input[1] + y.at[i / 2]) * input[2] + x.at[i % 2]) * input[3] + channel;
            *out++ = sample(y, x, offsets);
          }
  }

  Dims input;

private:
  Dims output;
  std::array<SmallVector<Neighbours, 4>, 2> axes;
};

using Corners = std::array<int64_t, 4>;

Element blendIntegers(const Element *in, const Neighbours &y, const Neighbours &x,
                      const Corners &corners, unsigned width, unsigned resultWidth) {
  int64_t sum = 0;
  for (size_t i = 0; i < 4; ++i) {
    int64_t weight = y.weight[i / 2] * x.weight[i % 2];
    if (weight != 0 && in[corners[i]].isPoison())
      return Element::poison();
    sum += signedOf(in[corners[i]], width) * weight;
  }
  return integerOf(sum, resultWidth);
}

/// A corner of weight zero is left out. If it is NaN or infinite, the bound allows anything.
FloatSet blendFloats(const Accuracy &accuracy, const Element *in, const Neighbours &y,
                     const Neighbours &x, const Corners &corners) {
  FloatSet sum = FloatSet::of(-0.0);
  for (size_t i = 0; i < 4; ++i) {
    double weight = double(y.weight[i / 2] * x.weight[i % 2]) / double(y.unit() * x.unit());
    if (weight != 0)
      sum = image(sum, accuracy.admit(in[corners[i]]),
                  [weight](double total, double value) { return total + value * weight; });
  }
  return sum;
}

/// The fraction is computed in the element type, so close to a half it may choose either side.
FloatSet nearestFloats(const Accuracy &accuracy, const Element *in, const Neighbours &y,
                       const Neighbours &x, const Corners &corners) {
  auto mayChoose = [&](const Neighbours &axis, size_t side) {
    auto lead = double(std::abs(axis.weight[1] - axis.weight[0]));
    bool isClose = lead <= 4 * accuracy.epsilon * double(axis.unit()) &&
                   (lead > 0 || accuracy.isOnDevice) && !accuracy.math.followsOneExecution();
    return side == axis.nearest() || isClose;
  };
  FloatSet chosen;
  for (size_t i = 0; i < 4; ++i)
    if (mayChoose(y, i / 2) && mayChoose(x, i % 2))
      chosen.include(accuracy.admit(in[corners[i]]));
  return chosen;
}

Kernel resize(Setup &setup) {
  Resampling resampling(setup);
  bool blends = setup.signature.mode == "BILINEAR";
  if (!setup.hasFloats())
    return [=, width = setup.scalar(0).width,
            resultWidth = setup.resultScalar().width](const Call &call) {
      resampling.run(call, [&](const Neighbours &y, const Neighbours &x, const Corners &corners) {
        return blends ? blendIntegers(call.in[0], y, x, corners, width, resultWidth)
                      : call.in[0][corners[2 * y.nearest() + x.nearest()]];
      });
    };
  return [=, accuracy = setup.accuracy(setup.scalar(0))](const Call &call) {
    ArrayRef<Element> input(call.in[0], countOf(resampling.input));
    double bound = factorsOf(accuracy, input, /*isLocal=*/false)[0].magnitude *
                   std::max(20 * accuracy.epsilon, 0.006);
    resampling.run(call, [&](const Neighbours &y, const Neighbours &x, const Corners &corners) {
      FloatSet exact = (blends ? blendFloats : nearestFloats)(accuracy, call.in[0], y, x, corners);
      return accuracy.within(exact, bound).store();
    });
  };
}

/// FFT2D, or RFFT2D if there is only a real operand.
struct Transform {
  explicit Transform(Setup &setup)
      : accuracy(setup.accuracy(setup.scalar(0))), shape(setup.shape(0)),
        isReal(setup.operandCount() == 1), isLocal(setup.flag("local_bound")) {
    setup.errorIf(!llvm::isPowerOf2_64(shape[1]) || !llvm::isPowerOf2_64(shape[2]),
                  "a size is not a power of two");
    setup.errorIf(!isReal && setup.shape(0) != setup.shape(1), "the operands' shapes differ");
    columns = isReal ? shape[2] / 2 + 1 : shape[2];
    setup.yield({shape[0], shape[1], columns});

    // A sine or a cosine is off by some units of 1 however small it is, so its magnitude is 1.
    int64_t period = std::max(shape[1], shape[2]);
    double turn = (!isReal && setup.flag("inverse") ? 2 : -2) * std::numbers::pi;
    for (int64_t i = 0; i < period; ++i) {
      double angle = turn * double(i) / double(period);
      twiddles.push_back({Factor(FloatSet::of(std::cos(angle)), 1),
                          Factor(FloatSet::of(std::sin(angle)), 1),
                          Factor(FloatSet::of(-std::sin(angle)), 1)});
    }
  }

  void operator()(const Call &call) const {
    size_t count = countOf(shape);
    std::vector<Element> all(call.in[0], call.in[0] + count);
    if (!isReal)
      all.insert(all.end(), call.in[1], call.in[1] + count);
    std::vector<Factor> inputs = factorsOf(accuracy, all, isLocal);
    // Whether an infinity turns into NaN depends on how a sine near zero is rounded.
    for (Factor &input : inputs)
      if (std::isinf(input.lo) || std::isinf(input.hi))
        input = Factor(FloatSet::anything(), 0);
    Dims outputShape = {shape[0], shape[1], columns};
    Dims position(3);
    for (size_t at = 0; at < call.count; ++at, advance(position, outputShape))
      std::tie(call.out[0][at], call.out[1][at]) = sum(inputs, position);
  }

  std::pair<Element, Element> sum(ArrayRef<Factor> inputs, ArrayRef<int64_t> position) const {
    int64_t height = shape[1];
    int64_t width = shape[2];
    auto period = int64_t(twiddles.size());
    DotProduct real;
    DotProduct imaginary;
    for (int64_t y = 0, at = position[0] * height * width; y < height; ++y)
      for (int64_t x = 0; x < width; ++x, ++at) {
        int64_t steps = y * position[1] * (period / height) + x * position[2] * (period / width);
        const auto &[cosine, sine, negatedSine] = twiddles[steps % period];
        real.add(inputs[at], cosine);
        imaginary.add(inputs[at], sine);
        if (isReal)
          continue;
        real.add(inputs[inputs.size() / 2 + at], negatedSine);
        imaginary.add(inputs[inputs.size() / 2 + at], cosine);
      }
    // Vulkan's sine and cosine are off by up to 2^-11.
    double error = accuracy.math.isShader() ? 0x1p-11 : 0;
    size_t length = height * width * (isReal ? 1 : 2);
    FloatSet second = imaginary.result(accuracy, accuracy.format, length, error);
    if (isReal && 2 * position[1] % height == 0 && 2 * position[2] % width == 0) {
      if (accuracy.math.followsOneExecution())
        second = FloatSet::of(0);
      else
        second.includeZeros();
    }
    return {real.result(accuracy, accuracy.format, length, error).store(), second.store()};
  }

  Accuracy accuracy;
  Dims shape;
  int64_t columns;
  bool isReal;
  bool isLocal;
  std::vector<std::array<Factor, 3>> twiddles;
};

} // namespace

void defineImages(OpTable &table) {
  Prepare transform = [](Setup &setup) { return Transform(setup); };
  defineOperators(table, {{"resize", resize}, {"fft2d", transform}, {"rfft2d", transform}});
}

} // namespace lockstep::tosaops
