#include "bench/MobileNet.h"

#include "fuzz/Choices.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using llvm::formatv;

namespace lockstep::bench {
namespace {

/// A square activation.
struct Activation {
  std::string name;
  int size;
  int channels;

  std::string type(llvm::StringRef element) const {
    return formatv("tensor<1x{0}x{0}x{1}x{2}>", size, channels, element);
  }
};

class Writer {
public:
  Model write() {
    Activation x =
        convolve({"%image", 224, 3}, 32, /*kernel=*/3, /*stride=*/2, Kind::Full, /*clamps=*/true);
    // Expansion, channels, repeats and first stride of each stage.
    constexpr std::array<std::array<int, 4>, 7> stages = {{{1, 16, 1, 1},
                                                           {6, 24, 2, 2},
                                                           {6, 32, 3, 2},
                                                           {6, 64, 4, 2},
                                                           {6, 96, 3, 1},
                                                           {6, 160, 3, 2},
                                                           {6, 320, 1, 1}}};
    for (auto [expansion, channels, repeats, stride] : stages)
      for (int repeat = 0; repeat < repeats; ++repeat)
        x = bottleneck(x, expansion, channels, repeat == 0 ? stride : 1);
    x = convolve(x, 1280, 1, 1, Kind::Full, true);
    Activation pooled = {.size = 1, .channels = x.channels};
    pooled.name =
        emit(formatv("tosa.avg_pool2d {0}, {1}, {1} {{acc_type = i32, kernel = array<i64: 7, 7>, "
                     "pad = array<i64: 0, 0, 0, 0>, "
                     "stride = array<i64: 1, 1>} : ({2}, tensor<1xi8>, tensor<1xi8>) -> {3}",
                     x.name, splat(0, "i8"), x.type("i8"), pooled.type("i8")));
    x = convolve(pooled, 1000, 1, 1, Kind::Full, false);
    model.text = formatv(
        "module attributes {{exporter.version = 3 : i32} {{\n"
        "func.func @main(%image: tensor<1x224x224x3xi8> {{exporter.name = \"image\"}) -> {0} {{\n"
        "{1}  return {2} : {0}\n}\n}\n{{-# dialect_resources: {{ builtin: {{\n{3}\n} } #-}\n",
        x.type("i8"), body, x.name, llvm::join(blobs, ",\n"));
    return model;
  }

private:
  enum class Kind { Full, Depthwise };

  std::string emit(const std::string &op) {
    std::string name = "%" + std::to_string(values++);
    body += "  " + name + " = " + op + "\n";
    return name;
  }

  std::string constant(const std::string &value, const std::string &type) {
    return emit(formatv("\"tosa.const\"() <{{values = {0} : {1}}> : () -> {1}", value, type));
  }

  std::string splat(int64_t value, llvm::StringRef element) {
    return constant(formatv("dense<{0}>", value), formatv("tensor<1x{0}>", element));
  }

  std::string randomBytes(size_t count, const std::string &type) {
    std::string bytes(count, '\0');
    for (char &byte : bytes)
      byte = char(choices.between(-127, 127));
    // A blob starts with its alignment.
    blobs.push_back(formatv("weights{0}: \"0x01000000{1}\"", blobs.size(), llvm::toHex(bytes)));
    return constant(formatv("dense_resource<weights{0}>", blobs.size() - 1), type);
  }

  /// Multiplies by about 2^-`shift`.
  std::string rescale(const Activation &x, llvm::StringRef from, llvm::StringRef to, int shift) {
    std::array operands = {splat(choices.between(1 << 30, INT32_MAX), "i32"),
                           splat(31 + shift, "i8"), splat(0, from), splat(0, to)};
    return emit(formatv("tosa.rescale {0}, {1} {{scale32 = true, rounding_mode = SINGLE_ROUND, "
                        "per_channel = false, input_unsigned = false, "
                        "output_unsigned = false} : ({2}, tensor<1xi32>, tensor<1xi8>, "
                        "tensor<1x{3}>, tensor<1x{4}>) -> {5}",
                        x.name, llvm::join(operands, ", "), x.type(from), from, to, x.type(to)));
  }

  Activation convolve(const Activation &x, int channels, int kernel, int stride, Kind kind,
                      bool clamps) {
    Activation y = {.size = x.size / stride, .channels = channels};
    int taps = kernel * kernel * (kind == Kind::Full ? x.channels : 1);
    model.multiplyAdds += uint64_t(y.size) * y.size * channels * taps;
    std::string weightType =
        kind == Kind::Full
            ? formatv("tensor<{0}x{1}x{1}x{2}xi8>", channels, kernel, x.channels).str()
            : formatv("tensor<{1}x{1}x{0}x1xi8>", channels, kernel).str();
    std::string biasType = formatv("tensor<{0}xi32>", channels);
    std::array operands = {randomBytes(size_t(channels) * taps, weightType),
                           constant(formatv("dense<{0}>", choices.between(-999, 999)), biasType),
                           splat(0, "i8"), splat(0, "i8")};
    y.name = emit(formatv(
        "tosa.{0} {1}, {2} {{acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: {3}, "
        "{4}, {3}, {4}>, "
        "stride = array<i64: {5}, {5}>} : ({6}, {7}, {8}, tensor<1xi8>, tensor<1xi8>) -> {9}",
        kind == Kind::Full ? "conv2d" : "depthwise_conv2d", x.name, llvm::join(operands, ", "),
        stride == 1 ? kernel / 2 : 0, kernel / 2, stride, x.type("i8"), weightType, biasType,
        y.type("i32")));
    // The scale keeps the spread of the activations, so that the output depends on every layer.
    y.name = rescale(y, "i32", "i8", int(std::lround(std::log2(73 * std::sqrt(taps)))) - 1);
    if (clamps)
      y.name = emit(formatv("tosa.clamp {0} {{min_val = 0 : i8, max_val = 96 : i8} : ({1}) -> {1}",
                            y.name, y.type("i8")));
    return y;
  }

  Activation bottleneck(const Activation &x, int expansion, int channels, int stride) {
    Activation y = expansion == 1 ? x : convolve(x, x.channels * expansion, 1, 1, Kind::Full, true);
    y = convolve(y, y.channels, 3, stride, Kind::Depthwise, true);
    y = convolve(y, channels, 1, 1, Kind::Full, false);
    if (stride != 1 || channels != x.channels)
      return y;
    std::array terms = {rescale(x, "i8", "i32", -8), rescale(y, "i8", "i32", -8)};
    y.name =
        emit(formatv("tosa.add {0} : ({1}, {1}) -> {1}", llvm::join(terms, ", "), y.type("i32")));
    y.name = rescale(y, "i32", "i8", 8);
    return y;
  }

  Choices choices{1};
  Model model;
  std::string body;
  std::vector<std::string> blobs;
  unsigned values = 0;
};

} // namespace

Model makeMobileNet() { return Writer().write(); }

} // namespace lockstep::bench
