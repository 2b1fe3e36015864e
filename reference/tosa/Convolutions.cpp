// TOSA's four convolutions and MATMUL, which are all sums of products over windows.
#include "reference/tosa/Scaling.h"
#include "reference/tosa/Windows.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

/// The input's channels form groups. Each filter reads all the channels of one group.
struct Contraction {
  Windows windows;
  int64_t groups;
  int64_t groupChannels;
  int64_t groupFilters;
  /// Puts the weights in order: filter by filter, each by tap and then by channel.
  Strided weights;
  /// Whether each batch has filters of its own.
  bool isBatched = false;

  size_t inputCount = 0;
  /// 0 if there is no bias.
  size_t biasCount = 0;

  size_t length() const { return windows.tapCount() * groupChannels; }

  std::vector<Element> orderedWeights(const Call &call) const {
    std::vector<Element> ordered(countOf(weights.shape));
    pack(call.in[1], weights, ordered.data());
    return ordered;
  }

  /// Sets each output element to `dot(patch, filter, bias index)`. A patch holds the inputs under
  /// a filter, and `outside` for padding.
  template <typename Number, typename Dot>
  void run(const Call &call, const std::vector<Number> &input, const std::vector<Number> &filters,
           const Number &outside, Dot dot) const {
    size_t size = length();
    SmallVector<Number> patch(size, outside);
    Element *out = call.out[0];
    windows.forEach(call.machine, [&](int64_t batch, ArrayRef<int64_t> taps) {
      const Number *filter = filters.data() + (isBatched ? batch * groupFilters * size : 0);
      for (int64_t group = 0, channel = 0; group < groups; ++group) {
        Number *next = patch.data();
        for (int64_t tap : taps) {
          if (groupChannels == 1)
            *next = tap == Windows::padding ? outside : input[tap * groups + group];
          else if (tap == Windows::padding)
            std::fill_n(next, groupChannels, outside);
          else
            std::copy_n(&input[(tap * groups + group) * groupChannels], groupChannels, next);
          next += groupChannels;
        }
        for (int64_t i = 0; i < groupFilters; ++i, ++channel, filter += size)
          *out++ = dot(patch.data(), filter, biasCount > 1 ? channel : 0);
      }
    });
  }
};

/// An integer operand, less its zero point.
struct Centred {
  Centred(ArrayRef<Element> elements, unsigned width, int64_t zero) : values(elements.size()) {
    for (size_t i = 0; i < elements.size(); ++i) {
      values[i] = int16_t(signedOf(elements[i], width) - zero);
      largest = std::max<int64_t>(largest, std::abs(values[i]));
      isKnown &= !elements[i].isPoison();
    }
  }

  std::vector<int16_t> values;
  int64_t largest = 0;
  bool isKnown = true;
};

struct IntegerKernel {
  void operator()(const Call &call) const {
    ArrayRef<Element> input(call.in[0], contraction.inputCount);
    std::vector<Element> filters = contraction.orderedWeights(call);
    size_t length = contraction.length();
    auto finish = [&](CheckedSum sum, size_t bias) {
      if (contraction.biasCount)
        sum.add(Doubtful::of(call.in[2][bias], resultWidth));
      if (sum.mayOverflow)
        call.machine.undefined("a sum overflows");
      return sum.isKnown() ? integerOf(sum.total, resultWidth) : Element::poison();
    };

    Centred x(input, inputWidth, inputZero);
    Centred w(filters, weightWidth, weightZero);
    if (x.isKnown && w.isKnown && x.largest * w.largest * int64_t(length) <= INT32_MAX)
      return contraction.run<int16_t>(call, x.values, w.values, 0,
                                      [&](const int16_t *a, const int16_t *b, size_t bias) {
                                        int32_t total = 0;
                                        for (size_t i = 0; i < length; ++i)
                                          total += a[i] * b[i];
                                        CheckedSum sum(resultWidth);
                                        sum.total = total;
                                        return finish(sum, bias);
                                      });

    // A partial sum may overflow, or a factor is unknown.
    auto doubtful = [](ArrayRef<Element> elements, unsigned width, int64_t zero) {
      std::vector<Doubtful> all;
      for (const Element &element : elements)
        all.push_back(Doubtful::of(element, width, zero));
      return all;
    };
    contraction.run<Doubtful>(
        call, doubtful(input, inputWidth, inputZero), doubtful(filters, weightWidth, weightZero),
        {}, [&](const Doubtful *a, const Doubtful *b, size_t bias) {
          CheckedSum sum(resultWidth);
          for (size_t i = 0; i < length; ++i)
            sum.add({a[i].value * b[i].value, a[i].doubt * (std::abs(b[i].value) + b[i].doubt) +
                                                  b[i].doubt * std::abs(a[i].value)});
          return finish(sum, bias);
        });
  }

  Contraction contraction;
  unsigned inputWidth;
  unsigned weightWidth;
  unsigned resultWidth;
  int64_t inputZero;
  int64_t weightZero;
};

struct FloatKernel {
  void operator()(const Call &call) const {
    std::vector<Factor> biases = factorsOf(output, {call.in[2], contraction.biasCount});
    size_t length = contraction.length();
    contraction.run(call, factorsOf(operands, {call.in[0], contraction.inputCount}, isLocal),
                    factorsOf(operands, contraction.orderedWeights(call)), Factor::padding(),
                    [&](const Factor *a, const Factor *b, size_t bias) {
                      DotProduct sum;
                      for (size_t i = 0; i < length; ++i)
                        sum.add(a[i], b[i]);
                      if (!biases.empty())
                        sum.add(biases[bias], Factor::exactly(1));
                      return sum.result(output, accumulator, length).store();
                    });
  }

  Contraction contraction;
  Accuracy operands;
  Accuracy output;
  const FloatFormat &accumulator;
  bool isLocal;
};

/// The zero points are the last two operands. A bias, if there is one, comes before them.
Kernel contract(Setup &setup, Contraction contraction) {
  unsigned last = setup.operandCount() - 1;
  int64_t inputZero = setup.zeroPoint(last - 1);
  int64_t weightZero = setup.zeroPoint(last);
  int64_t channels = contraction.groups * contraction.groupFilters;
  contraction.inputCount = countOf(setup.shape(0));
  if (!contraction.isBatched) {
    int64_t biases = setup.shape(2)[0];
    setup.errorIf(biases != 1 && biases != channels, "the bias has the wrong length");
    contraction.biasCount = biases;
  }
  setup.errorIf(setup.shape(0).back() != contraction.groups * contraction.groupChannels,
                "the operands' channel counts differ");
  setup.yield(contraction.windows.resultShape(channels));
  if (!setup.hasFloats())
    return IntegerKernel{std::move(contraction),
                         setup.scalar(0).width,
                         setup.scalar(1).width,
                         setup.resultScalar().width,
                         inputZero,
                         weightZero};
  bool isLocal = contraction.isBatched || setup.flag("local_bound");
  return FloatKernel{std::move(contraction), setup.accuracy(setup.scalar(0)),
                     setup.accuracy(setup.resultScalar()), setup.accumulator(), isLocal};
}

Prepare convolution(Windows::Form form) {
  return [form](Setup &setup) {
    ArrayRef<int64_t> weights = setup.shape(1);
    return contract(setup, {Windows(setup, form, weights.drop_front().drop_back()), 1,
                            weights.back(), weights.front(), Strided::dense(weights)});
  };
}

Kernel depthwise(Setup &setup) {
  ArrayRef<int64_t> weights = setup.shape(1);
  return contract(setup, {Windows(setup, Windows::Convolution, weights.take_front(2)), weights[2],
                          1, weights[3], Strided::dense(weights).permute({2, 3, 0, 1})});
}

Kernel multiplyMatrices(Setup &setup) {
  ArrayRef<int64_t> right = setup.shape(1);
  setup.errorIf(setup.shape(0)[0] != right[0], "the operands' batch sizes differ");
  return contract(setup, {Windows(setup.shape(0)), 1, right[1], right[2],
                          Strided::dense(right).permute({0, 2, 1}), /*isBatched=*/true});
}

} // namespace

void defineConvolutions(OpTable &table) {
  defineOperators(table, {
                             {"conv2d", convolution(Windows::Convolution)},
                             {"conv3d", convolution(Windows::Convolution)},
                             {"transpose_conv2d", convolution(Windows::Transposed)},
                             {"depthwise_conv2d", depthwise},
                             {"matmul", multiplyMatrices},
                         });
}

} // namespace lockstep::tosaops
