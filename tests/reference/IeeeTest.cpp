// The float formats and the correctly rounded ops, bit for bit against APFloat.
#include "tests/reference/Evaluate.h"
#include "tests/reference/FloatSamples.h"

#include "llvm/ADT/APSInt.h"

#include <gtest/gtest.h>

using llvm::APFloat;
using llvm::APInt;
using llvm::RoundingMode;

namespace lockstep::test {
namespace {

constexpr std::array types = {"f4E2M1FN", "f6E2M3FN",   "f6E3M2FN",   "f8E3M4",
                              "f8E4M3",   "f8E4M3FN",   "f8E4M3FNUZ", "f8E4M3B11FNUZ",
                              "f8E5M2",   "f8E5M2FNUZ", "f8E8M0FNU",  "bf16",
                              "f16",      "tf32",       "f32",        "f64"};

constexpr RoundingMode nearest = RoundingMode::NearestTiesToEven;
/// In the order of `arith`'s enumeration.
constexpr std::array modes = {nearest, RoundingMode::TowardNegative, RoundingMode::TowardPositive,
                              RoundingMode::TowardZero, RoundingMode::NearestTiesToAway};

/// APFloat has no defined arithmetic or rounding for values that a format lacks.
bool isInRange(double exact, const FloatFormat &format) {
  return format.hasInfinity ||
         (std::abs(exact) <= format.largest && (format.hasZero || exact >= format.leastNormal));
}

/// Rounds with APFloat; or by definition in the format of powers of two, whose ties go up.
double rounded(double exact, const FloatFormat &format, RoundingMode mode) {
  if (format.precision > 1)
    return toDouble(toFormat(exact, format, mode));
  double below = std::ldexp(1.0, std::ilogb(exact));
  bool isUp = mode == RoundingMode::TowardPositive                         ? exact > below
              : mode == nearest || mode == RoundingMode::NearestTiesToAway ? exact >= 1.5 * below
                                                                           : false;
  return isUp ? 2 * below : below;
}

class IeeeTest : public testing::TestWithParam<const char *> {
protected:
  /// Every bit pattern up to 16 bits, and else a sample.
  std::vector<uint64_t> patterns() {
    std::vector<uint64_t> all;
    for (uint64_t i = 0; i < (1U << std::min(format.width, 16U)); ++i)
      all.push_back(format.width <= 16
                        ? i
                        : toFormat(samples.next(), format).bitcastToAPInt().getZExtValue());
    return all;
  }

  /// Checks an op on `arity` operands against `expected`, which leaves its result in the first.
  template <typename Expected>
  void checkOp(const std::string &op, size_t arity, Expected expected) {
    Program program(functionOf(op +
                               (arity == 1   ? " : unary "
                                : arity == 2 ? " : binary "
                                             : " : ternary ") +
                               type));
    for (int round = 0; round < 3000; ++round) {
      std::vector<double> values = {samples.next()};
      while (values.size() < arity)
        values.push_back(format.hasInfinity && round % 2
                             ? -samples.near(arity == 3 && values.size() == 2
                                                 ? values[0] * values[1]
                                                 : values[0])
                             : samples.next());
      auto compute = [&](const FloatFormat &in) {
        std::array<APFloat, 3> x = {toFormat(values[0], in), toFormat(values[arity / 2], in),
                                    toFormat(values.back(), in)};
        expected(x[0], x[1], x[2]);
        return toDouble(x[0]);
      };
      double wide = compute(f64);
      if (!isInRange(wide, format))
        continue;
      // Doubles hold the results of the small formats closely enough to round them once more.
      expectResult(program, values,
                   format.width <= 8 ? rounded(wide, format, nearest) : compute(format), op);
      if (HasFailure())
        return;
    }
  }

  static void expectResult(Program &program, llvm::ArrayRef<double> values, double expected,
                           const std::string &op) {
    ASSERT_EQ(program.run(rowOf(values)), Status::Defined) << program.refusal();
    FloatSet result = FloatSet::load(program.results()[0]);
    bool isExact = std::isnan(expected) ? result.nan && !result.any && !result.hasNumbers()
                                        : result.isPoint() && isSame(result.lo, expected);
    ASSERT_TRUE(isExact) << op << " on " << show(values) << "gives " << show(result) << "for "
                         << show(expected);
  }

  const std::string type = GetParam();
  const FloatFormat &format = formatOf(type);
  const FloatFormat &f64 = formatOf("f64");
  FloatSamples samples{format};
};

TEST_P(IeeeTest, DecodesAndEncodes) {
  for (uint64_t bits : patterns()) {
    APFloat value(*format.semantics, APInt(format.width, bits));
    ASSERT_TRUE(isSame(format.decode(bits), toDouble(value))) << bits;
    uint64_t encoded = format.encode(toDouble(value));
    if (value.isNaN()) {
      ASSERT_EQ(format.isSignalling(bits), value.isSignaling()) << bits;
      ASSERT_TRUE(APFloat(*format.semantics, APInt(format.width, encoded)).isNaN());
    } else {
      ASSERT_EQ(encoded, bits);
    }
  }
}

TEST_P(IeeeTest, RoundsInEveryMode) {
  for (uint64_t bits : patterns()) {
    double value = format.decode(bits);
    double tie = value + std::copysign(format.ulp(value) / 2, value);
    for (double exact : {value, std::nextafter(value, tie), std::nextafter(tie, 0.0), tie,
                         std::nextafter(tie, 2 * tie)}) {
      if (!isInRange(exact, format))
        continue;
      for (RoundingMode mode : modes)
        ASSERT_TRUE(isSame(format.round(exact, mode), rounded(exact, format, mode)))
            << show(exact) << int(mode);
      ASSERT_TRUE(isSame(format.roundToNearest(exact), format.round(exact, nearest)));
    }
  }
}

TEST_P(IeeeTest, ComputesArithmetic) {
  checkOp("arith.addf", 2, [](auto &a, auto &b, auto &) { a.add(b, nearest); });
  checkOp("arith.subf", 2, [](auto &a, auto &b, auto &) { a.subtract(b, nearest); });
  checkOp("arith.mulf", 2, [](auto &a, auto &b, auto &) { a.multiply(b, nearest); });
  checkOp("arith.divf", 2, [](auto &a, auto &b, auto &) { a.divide(b, nearest); });
  checkOp("arith.remf", 2, [](auto &a, auto &b, auto &) { a.mod(b); });
  checkOp("arith.minimumf", 2, [](auto &a, auto &b, auto &) { a = llvm::minimum(a, b); });
  checkOp("arith.maximumf", 2, [](auto &a, auto &b, auto &) { a = llvm::maximum(a, b); });
  checkOp("arith.negf", 1, [](auto &a, auto &, auto &) { a.changeSign(); });
  checkOp("math.fma", 3, [](auto &a, auto &b, auto &c) { a.fusedMultiplyAdd(b, c, nearest); });
  for (auto [op, mode] :
       llvm::zip(std::array{"roundeven", "floor", "ceil", "trunc", "round"}, modes))
    checkOp(std::string("math.") + op, 1,
            [mode](auto &a, auto &, auto &) { a.roundToIntegral(mode); });
}

TEST_P(IeeeTest, Compares) {
  // For each predicate, its value on operands that are less, equal, greater and unordered.
  constexpr std::array truths = {"0000", "0100", "0010", "0110", "1000", "1100", "1010", "1110",
                                 "0101", "0011", "0111", "1001", "1101", "1011", "0001", "1111"};
  for (auto [predicate, truth] : llvm::enumerate(truths)) {
    Program program(functionOf("arith.cmpf <{predicate = " + std::to_string(predicate) + "}> : (" +
                               type + ", " + type + ") -> i1"));
    for (int round = 0; round < 300; ++round) {
      double a = samples.next();
      double b = round % 4 ? samples.next() : a;
      ASSERT_EQ(program.run(rowOf({a, b})), Status::Defined);
      ASSERT_EQ(program.describeResults(),
                truth[APFloat(a).compare(APFloat(b))] == '1' ? "true" : "false")
          << predicate << " on " << show(std::array{a, b});
    }
  }
}

TEST_P(IeeeTest, Truncates) {
  if (format.isDouble()) {
    Program program(functionOf("arith.truncf : (f128) -> f64"));
    EXPECT_EQ(program.evaluate("9007199254740993.0000001"), "9007199254740994.0");
    return;
  }
  FloatSamples doubles(f64);
  for (auto [number, mode] : llvm::enumerate(modes)) {
    std::string op =
        "arith.truncf <{roundingmode = " + std::to_string(number) + " : i32}> : (f64) -> " + type;
    Program program(functionOf(op));
    for (int round = 0; round < 2000 && !HasFailure(); ++round)
      if (double value = round % 2 ? doubles.next() : doubles.near(samples.next());
          isInRange(value, format))
        expectResult(program, value, rounded(value, format, mode), op);
  }
}

TEST_P(IeeeTest, ConvertsIntegers) {
  for (bool isSigned : {false, true}) {
    for (unsigned width : {1, 8, 32, 64}) {
      std::string integer = "i" + std::to_string(width);
      Program from(functionOf((isSigned ? "arith.sitofp : (" : "arith.uitofp : (") + integer +
                              ") -> " + type));
      Program to(functionOf((isSigned ? "arith.fptosi : (" : "arith.fptoui : (") + type + ") -> " +
                            integer));
      for (int round = 0; round < 1000; ++round) {
        // Few set bits make ties, and values just beside them.
        APInt bits(width, 0);
        for (int i = 0; i < 3; ++i)
          bits.setBit(samples.below(width));
        bits = round % 2 ? bits : -bits;
        if (format.precision > 1 && isInRange(bits.roundToDouble(isSigned), format)) {
          APFloat expected(*format.semantics);
          expected.convertFromAPInt(bits, isSigned, nearest);
          ASSERT_EQ(from.runOnBits(bits.getZExtValue()), Status::Defined);
          FloatSet result = FloatSet::load(from.results()[0]);
          ASSERT_TRUE(result.isPoint() && isSame(result.lo, toDouble(expected)))
              << bits.getZExtValue();
        }

        double value = round % 2 || !format.hasInfinity
                           ? samples.next()
                           : samples.near(format.roundToNearest(bits.roundToDouble(isSigned)));
        llvm::APSInt whole(width, !isSigned);
        bool isExact = false;
        bool fits =
            APFloat(value + 0.0).convertToInteger(whole, RoundingMode::TowardZero, &isExact) !=
            APFloat::opInvalidOp;
        ASSERT_EQ(to.run(rowOf(value)), Status::Defined);
        const Element &result = to.results()[0];
        ASSERT_TRUE(fits ? !result.isPoison() && result.word == whole.getZExtValue()
                         : result.isPoison())
            << show(value) << integer;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, IeeeTest, testing::ValuesIn(types),
                         [](const auto &info) { return std::string(info.param); });

} // namespace
} // namespace lockstep::test
