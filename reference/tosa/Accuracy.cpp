#include "reference/tosa/Accuracy.h"

#include "reference/scalar/Functions.h"

#include <numbers>

using llvm::RoundingMode;

namespace lockstep::tosaops {
namespace {

constexpr double infinity = FloatSet::infinity;
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

bool isCertainlyNaN(const FloatSet &a) { return !a.any && !a.hasNumbers(); }

/// EXP's relative error at `x`, in units of epsilon. The bounds of TANH and POW build on it.
double growthOfExp(const FloatFormat &format, double x) {
  return (format.width == 32 ? 3 : 1) + 2 * std::abs(x);
}

double valueOf(Curve curve, double x) {
  switch (curve) {
  case Curve::Cos:
    return std::cos(x);
  case Curve::Erf:
    return std::erf(x);
  case Curve::Exp:
    return std::exp(x);
  case Curve::Log:
    return std::log(x);
  case Curve::Reciprocal:
    return 1 / x;
  case Curve::Rsqrt:
    return 1 / std::sqrt(x);
  case Curve::Sigmoid:
    return 1 / (1 + std::exp(-x));
  case Curve::Sin:
    return std::sin(x);
  case Curve::Tanh:
    return std::tanh(x);
  }
  llvm_unreachable("unknown curve");
}

} // namespace

Accuracy::Accuracy(const FloatFormat &format, const Environment &environment, const bool &choice)
    : math(format, environment, choice), format(format), epsilon(format.ulp(1)),
      isOnDevice(environment.precision == Precision::Device && !environment.oneExecution) {}

double Accuracy::ulp(double value) const {
  return value == 0 || !std::isfinite(value) ? 0 : format.ulp(value);
}

FloatSet Accuracy::withFlushed(FloatSet a) const {
  if (format.width <= 8 || math.followsOneExecution() || !a.hasNumbers())
    return a;
  if (a.lo > 0 && a.lo < format.leastNormal)
    a.lo = 0.0;
  if (a.hi < 0 && a.hi > -format.leastNormal)
    a.hi = -0.0;
  return a;
}

/// The acceptance test does not look at the sign of a zero.
FloatSet Accuracy::withAnyZero(FloatSet a) const {
  if (a.hasZero() && !math.followsOneExecution())
    a.includeZeros();
  return a;
}

FloatSet Accuracy::admit(FloatSet a) const { return math.admit(withFlushed(a)); }

Element Accuracy::pass(const Element &element) const {
  return element.state & Element::KnownNaN && !isOnDevice ? element : admit(element).store();
}

/// A format without infinity overflows to NaN.
FloatSet Accuracy::nearest(const FloatSet &exact) const {
  FloatSet result = image(exact, [&](double x) { return format.roundToNearest(x); });
  return !format.hasInfinity && result.hasInfinity() ? FloatSet{.nan = true} : result;
}

FloatSet Accuracy::rounded(const FloatSet &exact) const {
  if (exact.any || !exact.hasNumbers())
    return math.admit(exact);
  if (math.followsOneExecution())
    return nearest(exact);
  FloatSet result = exact;
  auto includeRoundings = [&](double end) {
    double close = format.roundToNearest(end);
    result.include(close);
    // Either neighbour passes on a tie, and infinity once the bound passes the largest value.
    if (close != end && 2 * std::abs(close - end) == ulp(end))
      result.include(2 * end - close);
    if (std::abs(end) >= format.largest)
      result.include(std::copysign(infinity, end));
  };
  for (double end : {exact.lo, exact.hi}) {
    includeRoundings(end);
    if (format.width < 32)
      result.include(static_cast<float>(end));
  }
  if (isOnDevice)
    result.include(math.round(exact));
  return admit(result);
}

FloatSet Accuracy::within(const FloatSet &exact, double bound) const {
  if (exact.any || !exact.hasNumbers())
    return math.admit(exact);
  if (math.followsOneExecution())
    return nearest(exact);
  if (!std::isfinite(bound))
    return FloatSet::anything();
  // The ends move in to values of the format, but not past what a wider format may give.
  constexpr double widerShare = 1.0 / 32;
  double lo = exact.lo - bound;
  double hi = exact.hi + bound;
  FloatSet result = {exact.lo - bound * widerShare, exact.hi + bound * widerShare, exact.nan};
  result.lo = lo < -format.largest
                  ? -infinity
                  : std::min(result.lo, format.round(lo, RoundingMode::TowardPositive));
  result.hi = hi > format.largest
                  ? infinity
                  : std::max(result.hi, format.round(hi, RoundingMode::TowardNegative));
  result.include(nearest(exact));
  result.nan |= !format.hasInfinity && result.hasInfinity();
  if (format.width > 8 && lo < format.leastNormal && hi > -format.leastNormal)
    result.includeZeros();
  return math.admit(withAnyZero(result));
}

FloatSet Accuracy::add(const FloatSet &a, const FloatSet &b) const {
  FloatSet result = rounded(withAnyZero(image(a, b, std::plus<>())));
  if (isOnDevice)
    result.include(math.add(a, b));
  return result;
}

FloatSet Accuracy::multiply(const FloatSet &a, const FloatSet &b) const {
  return rounded(withAnyZero(image(a, b, std::multiplies<>())));
}

/// Only the zero that comes from a zero has its sign fixed.
FloatSet Accuracy::toWhole(const FloatSet &a, double (*function)(double)) const {
  FloatSet result = math.exact(a, function);
  if (a.largestMagnitude() == 0)
    return result;
  return rounded(withAnyZero(result));
}

FloatSet Accuracy::extreme(const FloatSet &a, const FloatSet &b, bool isMax,
                           bool ignoresNaN) const {
  return withAnyZero(
      math.extreme(a, b, isMax, ignoresNaN ? OnNaN::Other : OnNaN::NaN, /*ordersZeros=*/true));
}

double Accuracy::boundOf(Curve curve, double x, double result) const {
  double size = std::max(std::abs(result), format.leastNormal);
  double growth = growthOfExp(format, x);
  double waveUnit = std::ldexp(1.0, -((format.precision - 1) / 2));
  switch (curve) {
  case Curve::Cos:
    return waveUnit * (1 + std::abs(x));
  case Curve::Erf:
    return 5 * ulp(result);
  case Curve::Exp:
    return epsilon * growth * size;
  case Curve::Log:
    return epsilon * std::max(5 * size, 0.5);
  case Curve::Reciprocal:
    return ulp(result);
  case Curve::Rsqrt:
    return 2 * ulp(result);
  case Curve::Sigmoid:
    return epsilon * 2 * (1 + std::abs(x)) * size;
  case Curve::Sin:
    return std::max(2 * waveUnit * std::abs(x), std::numbers::pi * format.leastNormal);
  case Curve::Tanh:
    return epsilon * std::max(4 * growth * size, 0.5);
  }
  llvm_unreachable("unknown curve");
}

FloatSet Accuracy::expand(Curve curve, const FloatSet &x) const {
  auto call = [&](Function function, const FloatSet &at) {
    return lockstep::evaluate(math, Library::Unstated, function, at);
  };
  const FloatSet one = FloatSet::of(1);
  switch (curve) {
  case Curve::Cos:
    return call(Function::Cos, x);
  case Curve::Erf:
    return call(Function::Erf, x);
  case Curve::Exp:
    return call(Function::Exp, x);
  case Curve::Log:
    return call(Function::Log, x);
  case Curve::Reciprocal:
    return math.divide(one, x);
  case Curve::Rsqrt:
    return call(Function::Rsqrt, x);
  case Curve::Sigmoid:
    return math.divide(one, math.add(one, call(Function::Exp, math.negate(x))));
  case Curve::Sin:
    return call(Function::Sin, x);
  case Curve::Tanh:
    return call(Function::Tanh, x);
  }
  llvm_unreachable("unknown curve");
}

FloatSet Accuracy::evaluate(Curve curve, const FloatSet &x) const {
  if (x.any)
    return x;
  bool isWide = x.lo < x.hi;
  auto points = x.landmarks();
  for (double edge : {-format.largest, format.largest})
    if (isWide && x.hasNumber(edge))
      points.push_back(edge);
  // Just inside an end, a unit may be twice as large. A wave's crest is at most half the span from
  // an end.
  bool countsUnits = curve == Curve::Erf || curve == Curve::Reciprocal || curve == Curve::Rsqrt;
  double margin = isWide && countsUnits ? 2 : 1;
  double span = isWide && (curve == Curve::Sin || curve == Curve::Cos) ? x.hi - x.lo : 0;
  double bulge = std::min(span * span / 8, 2.0);

  FloatSet result;
  for (double at : points) {
    double value = valueOf(curve, at);
    bool isTabled =
        curve != Curve::Erf && (std::isinf(at) || (at == 0 && (!isWide || std::isinf(value))));
    result.include(isTabled
                       ? math.admit(FloatSet::of(value))
                       : within(FloatSet::of(value), margin * boundOf(curve, at, value) + bulge));
  }
  if (math.isShader() && !math.followsOneExecution())
    result.include(expand(curve, x));
  return result;
}

std::optional<FloatSet> Accuracy::power(const FloatSet &x, const FloatSet &y) const {
  auto isSpecial = [](const FloatSet &a) { return a.any || a.nan || a.hasInfinity(); };
  if (isSpecial(x) || isSpecial(y) || x.lo < 0 || (x.lo == 0 && y.lo <= 0))
    return std::nullopt;
  FloatSet result;
  for (double base : x.landmarks())
    for (double exponent : y.landmarks()) {
      double value = std::pow(std::abs(base), exponent);
      double logarithm = exponent * std::log(std::abs(base));
      double inner = epsilon * std::max(5.5 * std::abs(logarithm), 0.55 * std::abs(exponent));
      double outer = epsilon * growthOfExp(format, logarithm + inner);
      bool isExact = base == 0 || (exponent == 0 && y.largestMagnitude() == 0);
      result.include(
          isExact ? withAnyZero(FloatSet::of(value))
                  : within(FloatSet::of(value), value * std::expm1(inner) +
                                                    outer * std::max(value, format.leastNormal)));
    }
  if (math.isShader() && !math.followsOneExecution())
    result.include(lockstep::power(math, Library::Unstated, x, y));
  return result;
}

/// The bound makes no allowance for a partial product that overflows or underflows, which no
/// implementation can avoid in every order. Such a product may be anything.
FloatSet Accuracy::product(llvm::ArrayRef<FloatSet> factors) const {
  if (llvm::any_of(factors, isCertainlyNaN))
    return math.admit({.nan = true});
  FloatSet exact = FloatSet::of(1);
  double most = 1;
  double least = 1;
  for (const FloatSet &factor : factors) {
    exact = image(exact, factor, std::multiplies<>());
    most *= std::max(factor.largestMagnitude(), 1.0);
    if (factor.largestMagnitude() > 0)
      least *= std::min(factor.leastMagnitude(), 1.0);
  }
  double error = std::expm1(double(factors.size()) * std::log1p(epsilon / (isOnDevice ? 1 : 2)));
  bool staysNormal =
      most * (1 + error) <= format.largest && least * (1 - error) >= format.leastNormal;
  return within(exact, staysNormal ? error * std::max(exact.largestMagnitude(), format.leastNormal)
                                   : infinity);
}

FloatSet Accuracy::convert(const FloatSet &a) const {
  if (a.any || !a.hasNumbers() || math.followsOneExecution())
    return rounded(a);
  FloatSet result = a;
  for (double end : {a.lo, a.hi}) {
    bool isExact = format.roundToNearest(end) == end;
    result.include(isExact ? FloatSet::of(end) : rounded(FloatSet::of(end)));
    if (std::abs(end) <= format.largest + ulp(end))
      result.include(format.round(end, RoundingMode::TowardZero));
  }
  result.nan |= !format.hasInfinity && result.hasInfinity();
  return admit(result);
}

Factor::Factor(const FloatSet &value, double leastMagnitude)
    : lo(value.lo), hi(value.hi),
      magnitude(value.any || value.nan ? notANumber
                                       : std::max(value.largestMagnitude(), leastMagnitude)),
      isCertain(!value.any && !value.nan && value.lo == value.hi) {
  if (value.any || !value.hasNumbers())
    lo = hi = value.any ? 0 : notANumber;
}

std::vector<Factor> factorsOf(const Accuracy &accuracy, llvm::ArrayRef<Element> elements,
                              bool isLocal) {
  std::vector<Factor> factors;
  factors.reserve(elements.size());
  double largest = 0;
  for (const Element &element : elements) {
    double magnitude =
        factors.emplace_back(accuracy.admit(element), accuracy.format.leastNormal).magnitude;
    if (std::isnan(magnitude) || magnitude > largest)
      largest = magnitude;
  }
  if (!isLocal)
    for (Factor &factor : factors)
      factor.magnitude = largest;
  return factors;
}

FloatSet DotProduct::result(const Accuracy &output, const FloatFormat &accumulator, size_t length,
                            double relativeError) const {
  if (std::isnan(certain))
    return output.within({.nan = true}, 0);
  // Where one execution has a term that is not certain, the term is poison.
  if (output.math.followsOneExecution())
    return isCertain ? output.within(FloatSet::of(certain), 0) : FloatSet::anything();
  const FloatFormat &format = output.format;
  size_t spare = size_t(1) << ((accumulator.precision - format.precision) / 2);
  double units = 2 * double(llvm::divideCeil(length, spare) + 1) * (output.isOnDevice ? 2 : 1);
  if (!(magnitude * (1 + units * output.epsilon / 2) <= format.largest))
    return FloatSet::anything();
  double unit = std::max(magnitude * output.epsilon / 2, format.leastNormal);
  return output.within({certain + lo, certain + hi}, units * unit + relativeError * magnitude);
}

} // namespace lockstep::tosaops
