// The sets allowed for the functions that IEEE does not pin down, against MPFR and the bounds in
// the OpenCL and Vulkan specifications.
#include "tests/reference/Evaluate.h"
#include "tests/reference/FloatSamples.h"

#include <gtest/gtest.h>
#include <mpfr.h>

#include <numbers>

namespace lockstep::test {
namespace {

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

/// MPFR's `rec_sqrt` gives +inf for -0, where IEEE and both specifications give -inf.
int inverseSquareRoot(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
  mpfr_sqrt(result, x, mode);
  return mpfr_ui_div(result, 1, result, mode);
}

struct Row {
  /// The ops that name no bound, OpenCL's and Vulkan's; empty where there is none.
  const char *unstated, *openCl, *vulkan;
  Unary unary;
  /// OpenCL's bounds in ULP, for f32 and f64, and for f16.
  double ulps, halfUlps;
  Binary binary = nullptr;
};

void PrintTo(const Row &row, std::ostream *out) { *out << row.unstated; }

const Row rows[] = {
    {"math.acos", "acos", "Acos", mpfr_acos, 4, 2},
    {"math.acosh", "acosh", "Acosh", mpfr_acosh, 4, 2},
    {"math.asin", "asin", "Asin", mpfr_asin, 4, 2},
    {"math.asinh", "asinh", "Asinh", mpfr_asinh, 4, 2},
    {"math.atan", "atan", "Atan", mpfr_atan, 5, 2},
    {"math.atan2", "atan2", "", nullptr, 6, 2, mpfr_atan2},
    {"math.atanh", "atanh", "Atanh", mpfr_atanh, 5, 2},
    {"math.cbrt", "", "", mpfr_cbrt, 2, 2},
    {"math.cos", "cos", "Cos", mpfr_cos, 4, 2},
    {"math.cosh", "cosh", "Cosh", mpfr_cosh, 4, 2},
    {"math.erf", "erf", "", mpfr_erf, 16, 4},
    {"math.erfc", "", "", mpfr_erfc, 16, 4},
    {"math.exp", "exp", "Exp", mpfr_exp, 3, 2},
    {"math.exp2", "", "Exp2", mpfr_exp2, 3, 2},
    {"llvm.intr.exp10", "", "", mpfr_exp10, 3, 2},
    {"math.expm1", "", "", mpfr_expm1, 3, 2},
    {"math.log", "log", "Log", mpfr_log, 3, 2},
    {"math.log10", "", "", mpfr_log10, 3, 2},
    {"math.log1p", "", "", mpfr_log1p, 2, 2},
    {"math.log2", "", "Log2", mpfr_log2, 3, 2},
    {"math.powf", "pow", "Pow", nullptr, 16, 4, mpfr_pow},
    {"math.rsqrt", "rsqrt", "InverseSqrt", inverseSquareRoot, 2, 1},
    {"math.sin", "sin", "Sin", mpfr_sin, 4, 2},
    {"math.sinh", "sinh", "Sinh", mpfr_sinh, 4, 2},
    {"math.sqrt", "sqrt", "Sqrt", mpfr_sqrt, 3, 1.5},
    {"math.tan", "tan", "Tan", mpfr_tan, 5, 2.5},
    {"math.tanh", "tanh", "Tanh", mpfr_tanh, 5, 2},
};

/// The value to 64 bits, and rounded once to a double.
std::pair<long double, double> exactValue(const Row &row, llvm::ArrayRef<double> x) {
  MPFR_DECL_INIT(a, 53);
  MPFR_DECL_INIT(b, 53);
  MPFR_DECL_INIT(result, 128);
  mpfr_set_d(a, x.front(), MPFR_RNDN);
  mpfr_set_d(b, x.back(), MPFR_RNDN);
  if (row.unary)
    row.unary(result, a, MPFR_RNDN);
  else
    row.binary(result, a, b, MPFR_RNDN);
  return {mpfr_get_ld(result, MPFR_RNDN), mpfr_get_d(result, MPFR_RNDN)};
}

/// The gap between the values of `precision` bits that enclose `exact`, or the gap above it.
long double unitAt(long double exact, const FloatFormat &format, int precision) {
  return std::ldexp(1.0L, std::max(std::ilogb(exact), format.minExponent) + 1 - precision);
}

/// The error that Vulkan's table states outright; nothing where it is inherited or unbounded.
std::optional<long double> vulkanError(const Row &row, llvm::ArrayRef<double> x, long double exact,
                                       const FloatFormat &format) {
  bool isHalf = format.width == 16;
  long double unit = unitAt(exact, format, std::min(format.precision, 24));
  Unary f = row.unary;
  if (f == mpfr_exp || f == mpfr_exp2)
    return ((isHalf ? 1 : 3) + 2 * std::abs(x[0])) * unit;
  if (f == mpfr_log || f == mpfr_log2)
    return x[0] >= 0.5 && x[0] <= 2 ? (isHalf ? 0x1p-7 : 0x1p-21) : 3 * unit;
  if ((f == mpfr_sin || f == mpfr_cos) && std::abs(x[0]) <= std::numbers::pi)
    return isHalf ? 0x1p-7 : 0x1p-11;
  if (f == inverseSquareRoot)
    return 2 * unit;
  if (f == mpfr_atan || row.binary == mpfr_atan2)
    return (isHalf ? 5 : 4096) * unit;
  return std::nullopt;
}

/// The set must hold every value within `error` of `exact`, and none beyond. The reference knows an
/// f64 function only to half a unit, and its bound to another, so there it may be that much wider.
testing::AssertionResult hasBound(const FloatSet &set, long double exact, long double error,
                                  long double unit, const FloatFormat &format) {
  long double slack = format.isDouble() ? 1.5 * unit : 0x1p-20 * unit;
  slack += 0x1p-52 * error;
  auto beyond = [&](double end, bool isDown) {
    llvm::APFloat next = toFormat(end, format);
    next.next(isDown);
    return toDouble(next);
  };
  if (set.any || set.nan || exact - set.lo > error + slack || set.hi - exact > error + slack)
    return testing::AssertionFailure() << "too wide";
  // MPFR's value was rounded to a long double, and the reference's bound to a double.
  long double inner = error * (1 - 0x1p-50) - 0x1p-8 * unitAt(exact, format, format.precision);
  if (exact - beyond(set.lo, true) <= inner || beyond(set.hi, false) - exact <= inner)
    return testing::AssertionFailure() << "too narrow";
  return testing::AssertionSuccess();
}

enum class Table { Ieee, OpenCl, Vulkan };

void checkFunction(const Row &row, const std::string &op, const std::string &type,
                   Precision precision, Table table) {
  const FloatFormat &format = formatOf(type);
  Program program(functionOf(op + (row.unary ? " : unary " : " : binary ") + type),
                  {.precision = precision, .preservedWidths = 16 | 32 | 64});
  FloatSamples samples(format);
  for (int round = 0; round < 500; ++round) {
    std::vector<double> x = {samples.next()};
    if (row.binary)
      x.push_back(samples.next());
    auto [exact, asDouble] = exactValue(row, x);
    ASSERT_EQ(program.run(rowOf(x)), Status::Defined) << program.refusal();
    FloatSet set = FloatSet::load(program.results()[0]);
    auto where = [&] {
      return testing::Message() << op << " " << type << " at precision " << int(precision) << " on "
                                << show(x) << "gives " << show(set) << "for " << show(asDouble);
    };
    double nearest = format.roundToNearest(asDouble);
    bool mayBeAnything = table == Table::Vulkan || precision == Precision::Device;
    ASSERT_TRUE(set.any               ? mayBeAnything
                : std::isnan(nearest) ? set.nan
                                      : set.hasNumber(nearest))
        << where();

    // Flushing and overflow widen a set beyond its bound.
    auto isModerate = [&](long double value) {
      return std::abs(value) > 32 * format.leastNormal && std::abs(value) < format.largest / 2;
    };
    if (!isModerate(exact) || !llvm::all_of(x, isModerate))
      continue;
    // A double that is a power of two does not tell on which side the exact value lies, so the
    // reference takes the larger unit there.
    long double unit = unitAt(asDouble, format, format.precision);
    std::optional<long double> error = (format.width == 16 ? row.halfUlps : row.ulps) * unit;
    if (table == Table::Ieee) {
      ASSERT_TRUE(set.isPoint()) << where();
      continue;
    }
    if (table == Table::Vulkan) {
      error = vulkanError(row, x, asDouble, format);
      unit = unitAt(asDouble, format, std::min(format.precision, 24));
    }
    // These may also be computed by their definitions, which the tests below cover.
    bool isFormula = row.unary == mpfr_expm1 || row.unary == mpfr_log1p ||
                     (op == "math.rsqrt" && precision == Precision::Host);
    if (error && !isFormula)
      ASSERT_TRUE(hasBound(set, exact, *error, unit, format)) << where();
  }
}

class FunctionTest : public testing::TestWithParam<Row> {};

TEST_P(FunctionTest, HasItsSpecifiedBound) {
  const Row &row = GetParam();
  bool isRoot = row.unary == mpfr_sqrt;
  for (std::string type : {"f16", "f32", "f64"}) {
    checkFunction(row, row.unstated, type, Precision::Host, isRoot ? Table::Ieee : Table::OpenCl);
    checkFunction(row, row.unstated, type, Precision::Shader, Table::Vulkan);
    checkFunction(row, row.unstated, type, Precision::Device, Table::Vulkan);
    // OpenCL's instructions never run on Vulkan.
    for (Precision precision : {Precision::Host, Precision::Shader})
      if (*row.openCl)
        checkFunction(row, std::string("spirv.CL.") + row.openCl, type, precision,
                      isRoot && type == "f64" ? Table::Ieee : Table::OpenCl);
    // MLIR has most of GLSL's functions for 16 and 32 bits only.
    for (Precision precision : {Precision::Host, Precision::Shader, Precision::Device})
      if (*row.vulkan && type != "f64")
        checkFunction(row, std::string("spirv.GL.") + row.vulkan, type, precision, Table::Vulkan);
  }
}

INSTANTIATE_TEST_SUITE_P(Mpfr, FunctionTest, testing::ValuesIn(rows));

TEST(FunctionTest, AllowsTheDefinitionsOfExpm1AndLog1p) {
  auto setOf = [](const std::string &op) {
    Program program(functionOf(op + " : unary f32"), {});
    EXPECT_EQ(program.run(rowOf(std::vector<double>{0x1p-30})), Status::Defined);
    return FloatSet::load(program.results()[0]);
  };
  // 1 + x rounds to 1, whose logarithm is 0. The exact value is x, within 2 ULP.
  FloatSet logarithm = setOf("math.log1p");
  EXPECT_TRUE(logarithm.hasNumber(0) && logarithm.hasNumber(0x1p-30));
  EXPECT_LE(logarithm.largestMagnitude(), 0x1p-30 * (1 + 0x1p-22));
  // exp(x) is 1 within 3 ULP.
  FloatSet exponential = setOf("math.expm1");
  EXPECT_TRUE(exponential.hasNumber(0) && exponential.hasNumber(0x1p-30));
  EXPECT_LE(exponential.largestMagnitude(), 3 * 0x1p-23);
}

TEST(FunctionTest, AllowsTheDefinitionOfRsqrt) {
  Program program(functionOf("math.rsqrt : unary f16"), {});
  ASSERT_EQ(program.run(rowOf(std::vector<double>{364.25})), Status::Defined);
  // In units of 2^-15 the exact value is 1716.92. The root rounds down to 19.078125, and 1 over
  // that is 1717.57, which rounds up.
  FloatSet allowed = FloatSet::load(program.results()[0]);
  EXPECT_EQ(allowed.lo, 1716 * 0x1p-15);
  EXPECT_EQ(allowed.hi, 1718 * 0x1p-15);
}

/// The relative errors are first-order sums of the errors of each formula's steps, rounded up.
TEST(FunctionTest, InheritsBoundsThatConstrain) {
  struct Bound {
    const char *op;
    double at, relativeError;
  };
  for (auto [op, at, relativeError] : std::initializer_list<Bound>{{"Sqrt", 3, 6e-7},
                                                                   {"Tan", 0.75, 1.5e-3},
                                                                   {"Asin", 0.75, 3e-4},
                                                                   {"Acos", 0.75, 4e-4},
                                                                   {"Sinh", 2, 1.2e-6},
                                                                   {"Cosh", 2, 1.2e-6},
                                                                   {"Tanh", 2, 3e-6},
                                                                   {"Asinh", 2, 1e-6},
                                                                   {"Acosh", 2, 1e-6},
                                                                   {"Atanh", 0.75, 6e-7}}) {
    Program program(functionOf(std::string("spirv.GL.") + op + " : unary f32"));
    ASSERT_EQ(program.run(rowOf(at)), Status::Defined);
    FloatSet set = FloatSet::load(program.results()[0]);
    double radius = (set.hi - set.lo) / (set.hi + set.lo);
    EXPECT_TRUE(!set.any && radius <= relativeError && radius >= relativeError / 4)
        << op << ' ' << radius;
  }
}

} // namespace
} // namespace lockstep::test
