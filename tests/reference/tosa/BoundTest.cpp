// Each bound of the specification, from both sides.
#include "reference/FloatSet.h"
#include "tests/reference/Evaluate.h"

#include <gtest/gtest.h>

namespace lockstep::test {
namespace {

constexpr double eps = 0x1p-23;

/// The set for the first result element of an op or of a function `@main`.
FloatSet setOf(llvm::StringRef op, llvm::StringRef inputs, const Environment &environment = {}) {
  Program program(op.contains("@main") ? op.str() : functionOf(op), environment);
  std::string text = program.evaluate(inputs);
  EXPECT_EQ(text.front(), '<') << text;
  return text.front() == '<' ? FloatSet::load(program.results().front()) : FloatSet();
}

/// The outermost values of the result's format within `bound` of `exact` pass, and no others.
void expectBound(llvm::StringRef op, llvm::StringRef inputs, double exact, double bound,
                 const llvm::fltSemantics &semantics = llvm::APFloat::IEEEsingle()) {
  SCOPED_TRACE(op.str());
  const FloatFormat &format = *FloatFormat::get(semantics);
  FloatSet set = setOf(op, inputs);
  EXPECT_FALSE(set.any || set.nan);
  EXPECT_EQ(format.round(set.lo, llvm::RoundingMode::TowardPositive),
            format.round(exact - bound, llvm::RoundingMode::TowardPositive));
  EXPECT_EQ(format.round(set.hi, llvm::RoundingMode::TowardNegative),
            format.round(exact + bound, llvm::RoundingMode::TowardNegative));
}

TEST(Bounds, OfFunctions) {
  auto unary = [](const std::string &name) { return "tosa." + name + " : unary tensor<f32>"; };
  expectBound(unary("reciprocal"), "3", 1.0 / 3, eps / 4);
  expectBound(unary("rsqrt"), "2", std::sqrt(0.5), 2 * eps / 2);
  expectBound(unary("erf"), "1", std::erf(1.0), 5 * eps / 2);
  expectBound(unary("exp"), "3", std::exp(3.0), eps * 9 * std::exp(3.0));
  expectBound(unary("log"), "8", std::log(8.0), eps * 5 * std::log(8.0));
  expectBound(unary("log"), "1", 0, eps * 0.5);
  double sigmoid = 1 / (1 + std::exp(2.0));
  expectBound(unary("sigmoid"), "-2", sigmoid, eps * 6 * sigmoid);
  expectBound(unary("tanh"), "1", std::tanh(1.0), eps * 20 * std::tanh(1.0));
  expectBound(unary("sin"), "3", std::sin(3.0), 6 * 0x1p-11);
  expectBound(unary("cos"), "3", std::cos(3.0), 4 * 0x1p-11);
  double logarithm = 3 * std::log(2.0);
  double inner = eps * 5.5 * logarithm;
  expectBound("tosa.pow : binary tensor<f32>", "2 3", 8,
              8 * std::expm1(inner) + eps * (3 + 2 * (logarithm + inner)) * 8);
}

TEST(Bounds, OfNarrowFormats) {
  expectBound("tosa.exp : unary tensor<f16>", "3", std::exp(3.0), 0x1p-10 * 7 * std::exp(3.0),
              llvm::APFloat::IEEEhalf());
  expectBound("tosa.cos : unary tensor<bf16>", "1", std::cos(1.0), 2 * 0x1p-3,
              llvm::APFloat::BFloat());
}

TEST(Bounds, OfReductionsAndImages) {
  expectBound("tosa.reduce_product {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>", "3 5 7",
              105, 105 * (std::pow(1 + eps / 2, 3) - 1));
  expectBound("tosa.reduce_sum {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>", "3 -5 7", 5,
              2 * 4 * 15 * eps / 2);
  expectBound(R"(
    func.func @main(%x: tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32> {
      %s0 = tosa.const_shape {values = dense<[1, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
      %s1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
      %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
      %r = tosa.resize %x, %s0, %s1, %s2 {mode = BILINEAR}
        : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xf32>
      return %r : tensor<1x1x4x1xf32> })",
              "8 16", 10, 0.006 * 16);
  expectBound("tosa.rfft2d : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)", "1 3",
              4, 2 * 3 * 6 * eps / 2);
}

TEST(Bounds, OfConvolutions) {
  auto convolution = [](const std::string &type, const std::string &attributes) {
    std::string one = "tensor<1x" + type + ">";
    return "tosa.conv2d {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = "
           "array<i64: 1, 1>, " +
           attributes + "} : (tensor<1x1x4x1x" + type + ">, tensor<1x1x3x1x" + type + ">, " + one +
           ", " + one + ", " + one + ") -> tensor<1x1x2x1x" + type + ">";
  };
  const char *inputs = "1 2 3 10  1 -1 2  4  0 0";
  expectBound(convolution("f32", "acc_type = f32"), inputs, 9, 2 * 4 * 44 * eps / 2);
  expectBound(convolution("f32", "acc_type = f32, local_bound = true"), inputs, 9,
              2 * 4 * 13 * eps / 2);
  expectBound(convolution("f16", "acc_type = f16"), inputs, 9, 2 * 4 * 44 * 0x1p-11,
              llvm::APFloat::IEEEhalf());
  expectBound(convolution("f16", "acc_type = f32"), inputs, 9, 2 * 2 * 44 * 0x1p-11,
              llvm::APFloat::IEEEhalf());
}

TEST(Bounds, HoldOverIntervals) {
  for (std::string name : {"cos", "erf", "exp", "log", "reciprocal", "sigmoid", "sin", "tanh"}) {
    std::string op = "tosa." + name + " : unary tensor<f32>";
    FloatSet whole = setOf(op, "0.75..3.25");
    for (int step = 0; step <= 40; ++step) {
      FloatSet part = setOf(op, std::to_string(0.75 + step / 16.0));
      EXPECT_TRUE(whole.hasNumber(part.lo) && whole.hasNumber(part.hi)) << name << " " << step;
    }
  }
}

TEST(Bounds, OfInexactRounding) {
  Program program(functionOf(
      "tosa.rescale {rounding_mode = #tosa.rounding_mode<INEXACT_ROUND>, scale32 = true, "
      "per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<i32>, "
      "tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>"));
  ASSERT_EQ(program.runOnBits({3, 1 << 30, 31, 0, 0}), Status::Defined);
  const Element &oneOrTwo = program.results().front();
  EXPECT_EQ(oneOrTwo.state, Element::Poison | Element::Ranged);
  EXPECT_EQ(oneOrTwo.word, 1U);
  EXPECT_EQ(oneOrTwo.extra, 1U);
}

TEST(Bounds, WidenOnADevice) {
  const char *op = "tosa.log : unary tensor<f32>";
  EXPECT_FALSE(setOf(op, "1").hasNumber(0x1p-21));
  EXPECT_TRUE(setOf(op, "1", {.precision = Precision::Device}).hasNumber(0x1p-21));
}

} // namespace
} // namespace lockstep::test
