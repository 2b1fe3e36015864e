#include "reference/scalar/FloatMath.h"

using llvm::RoundingMode;

namespace lockstep {
namespace {

constexpr double infinity = FloatSet::infinity;
/// Vulkan asks no more of f64 than of f32.
constexpr int vulkanPrecision = 24;

FloatSet withoutNaN(FloatSet a) {
  a.nan = false;
  return a;
}

/// One execution is IEEE's, whatever else a device may do.
Precision precisionOf(const Environment &environment) {
  return environment.oneExecution ? Precision::Host : environment.precision;
}

double flooredRemainder(double a, double b) {
  double remainder = std::fmod(a, b);
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

} // namespace

FloatMath::FloatMath(const FloatFormat &format, const Environment &environment, const bool &choice,
                     FastMath flags)
    : format(format), choice(&choice), flags(flags), precision(precisionOf(environment)),
      oneExecution(environment.oneExecution), isLoose(precision == Precision::Device),
      keepsSpecials(!isLoose || (environment.preservedWidths & format.width)),
      isPlain(!isLoose && flags == FastMath()) {
  // Alone, an op that may be reassociated can only turn into a product with a reciprocal.
  this->flags.reciprocal |= flags.reassociate;
}

FloatMath FloatMath::withVulkanBounds() const {
  FloatMath loose = *this;
  loose.isLoose = !oneExecution;
  loose.isPlain &= oneExecution;
  return loose;
}

FloatMath FloatMath::unpreserved() const {
  FloatMath lossy = *this;
  lossy.keepsSpecials = precision != Precision::Device;
  return lossy;
}

/// The small formats leave open what becomes of values that they lack.
FloatSet FloatMath::withinSmallFormat(FloatSet a) const {
  // One execution does as LLVM does.
  if (oneExecution && format.hasNaN && !a.any && a.hasInfinity())
    return admit({.nan = true});
  if (a.hasInfinity() || (a.nan && !format.hasNaN) || (!format.hasZero && a.lo <= 0))
    return FloatSet::anything();
  if (!format.hasNegativeZero && a.hasNumbers())
    a = {a.lo + 0.0, a.hi + 0.0, a.nan, a.any};
  return admit(a);
}

FloatSet FloatMath::round(const FloatSet &exact, RoundingMode mode) const {
  if (exact.any || !exact.hasNumbers())
    return representable(exact);
  if (mode != RoundingMode::Dynamic)
    return representable({format.round(exact.lo, mode), format.round(exact.hi, mode), exact.nan});
  if (!isLoose)
    return representable(
        {format.roundToNearest(exact.lo), format.roundToNearest(exact.hi), exact.nan});
  if (format.isDouble())
    return approximate(exact, 1);
  return representable({format.round(exact.lo, RoundingMode::TowardNegative),
                        format.round(exact.hi, RoundingMode::TowardPositive), exact.nan});
}

FloatSet FloatMath::convert(const FloatSet &exact, RoundingMode mode) const {
  FloatSet result = round(exact, mode);
  if (flags.contract && !oneExecution)
    result.include(exact);
  return result;
}

FloatSet FloatMath::approximate(const FloatSet &exact, double ulps, double absolute) const {
  if (oneExecution || exact.any || !exact.hasNumbers())
    return round(exact, RoundingMode::NearestTiesToEven);
  // Just inside an end there may be a power of two, where the unit doubles. An error as large as
  // the value itself may reach past that end from anywhere inside.
  int bits = isLoose ? vulkanPrecision : format.precision;
  double widest = format.ulp(exact.largestMagnitude(), bits);
  if (!std::isfinite(ulps * widest + absolute))
    return FloatSet::anything();
  bool isSmall = ulps <= double(uint64_t(1) << (std::min(bits, format.precision) - 1)) / 2;
  auto error = [&](double end) {
    return ulps * (isSmall ? std::min(widest, 2 * format.ulp(end, bits)) : widest) + absolute;
  };
  FloatSet result = {std::min(exact.lo - error(exact.lo), format.largest),
                     std::max(exact.hi + error(exact.hi), -format.largest), exact.nan};
  // Only values of the format can come out; past the largest, that and infinity both pass.
  result.lo = result.lo < -format.largest ? -infinity
                                          : format.round(result.lo, RoundingMode::TowardPositive);
  result.hi =
      result.hi > format.largest ? infinity : format.round(result.hi, RoundingMode::TowardNegative);
  result.include(format.roundToNearest(exact.lo));
  result.include(format.roundToNearest(exact.hi));
  if (result.hasZero())
    result.includeZeros();
  return representable(result);
}

FloatSet FloatMath::inherit(const FloatSet &exact, const FloatSet &formula) const {
  if (oneExecution)
    return round(exact);
  if (exact.any || exact.nan || formula.any || formula.nan)
    return FloatSet::anything();
  // Any member of the formula's set may belong to any member of the exact one.
  auto gap = [](double from, double to) { return from < to ? to - from : 0; };
  FloatSet result =
      approximate(exact, 0, std::max(gap(formula.lo, exact.hi), gap(exact.lo, formula.hi)));
  result.include(formula);
  return result;
}

FloatSet FloatMath::either(FloatSet a, const FloatSet &b) const {
  if (oneExecution)
    return *choice ? b : a;
  a.include(b);
  return a;
}

/// `a + b`, such that rounding it to the format rounds only once.
double FloatMath::sum(double a, double b) const {
  double nearest = a + b;
  if (format.isDouble())
    return nearest;
  double partOfB = nearest - a;
  return roundToOdd(nearest, (a - (nearest - partOfB)) + (b - partOfB));
}

FloatSet FloatMath::add(const FloatSet &a, const FloatSet &b) const {
  return round(image(admit(a), admit(b), [&](double x, double y) { return sum(x, y); }));
}

FloatSet FloatMath::subtract(const FloatSet &a, const FloatSet &b) const {
  return add(a, {-b.hi, -b.lo, b.nan, b.any});
}

FloatSet FloatMath::multiply(const FloatSet &a, const FloatSet &b) const {
  FloatSet exact = image(admit(a), admit(b), std::multiplies<>());
  FloatSet result = round(exact);
  if (oneExecution || !(flags.contract || flags.reassociate) || !exact.hasNumbers())
    return result;
  // A fused add sees the product before it is rounded. A double cannot hold that of two doubles.
  if (format.isDouble() && (exact.hasInfinity() || exact.leastMagnitude() < format.leastNormal))
    return FloatSet::anything();
  result.include(format.isDouble() ? approximate(exact, 1) : exact);
  return result;
}

FloatSet FloatMath::divide(const FloatSet &a, const FloatSet &b) const {
  FloatSet divisor = admit(b);
  FloatSet exact = image(admit(a), divisor, std::divides<>());
  if (isLoose) {
    double limit = 1 / std::max(format.leastNormal, double(std::numeric_limits<float>::min()));
    bool isBounded = divisor.largestMagnitude() == 0 ||
                     (divisor.leastMagnitude() >= 1 / limit && divisor.largestMagnitude() <= limit);
    return isBounded ? approximate(exact, 2.5) : FloatSet::anything();
  }
  FloatSet result = round(exact);
  if (flags.reciprocal && !oneExecution)
    result.include(multiply(a, round(image(divisor, [](double y) { return 1 / y; }))));
  return result;
}

FloatSet FloatMath::fusedMultiplyAdd(const FloatSet &a, const FloatSet &b,
                                     const FloatSet &c) const {
  FloatSet factor = admit(a);
  if (factor.any)
    return factor;
  FloatSet exact;
  for (double x : factor.landmarks())
    exact.include(image(admit(b), admit(c), [&](double y, double z) {
      return format.isDouble() ? std::fma(x, y, z) : sum(x * y, z);
    }));
  return round(exact);
}

FloatSet FloatMath::multiplyAdd(const FloatSet &a, const FloatSet &b, const FloatSet &c) const {
  return either(fusedMultiplyAdd(a, b, c), add(multiply(a, b), c));
}

FloatSet FloatMath::dot(llvm::ArrayRef<FloatSet> a, llvm::ArrayRef<FloatSet> b) const {
  if (oneExecution) {
    FloatSet total = multiply(a[0], b[0]);
    for (size_t i = 1; i < a.size(); ++i)
      total = add(total, multiply(a[i], b[i]));
    return total;
  }
  // In any order, each rounding is off by at most one unit of the sum of the magnitudes, and each
  // flush by the least normal number.
  FloatMath loose = withVulkanBounds();
  FloatSet exact = {0, 0};
  double magnitude = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    FloatSet product = loose.multiply(a[i], b[i]);
    if (product.any || product.nan)
      return FloatSet::anything();
    exact = {exact.lo + product.lo, exact.hi + product.hi};
    magnitude += product.largestMagnitude();
  }
  double terms = double(a.size());
  magnitude += terms * format.ulp(magnitude, vulkanPrecision);
  if (!(magnitude <= format.largest))
    return FloatSet::anything();
  double perStep = std::max(format.ulp(magnitude, vulkanPrecision), format.leastNormal);
  return loose.approximate(exact, 0, (terms - 1) * perStep);
}

FloatSet FloatMath::remainder(const FloatSet &a, const FloatSet &b, bool floored) const {
  FloatMath math = unpreserved();
  FloatSet x = math.admit(a);
  FloatSet y = math.admit(b);
  if (x.any || y.any)
    return FloatSet::anything();
  FloatSet exact = {.nan = x.nan || y.nan || x.hasInfinity() || y.hasZero()};
  if (x.isPoint() && y.isPoint()) {
    exact = FloatSet::of(floored ? flooredRemainder(x.lo, y.lo) : std::fmod(x.lo, y.lo));
  } else if (x.hasNumbers() && y.hasNumbers()) {
    double bound =
        floored ? y.largestMagnitude() : std::min(x.largestMagnitude(), y.largestMagnitude());
    exact.include(FloatSet{-bound, bound});
    exact.includeZeros();
  }
  if (!isLoose)
    return round(exact);
  FloatSet quotient = math.exact(math.divide(x, y), floored ? ::floor : ::trunc);
  return math.inherit(exact, math.subtract(x, math.multiply(y, quotient)));
}

FloatSet FloatMath::negate(const FloatSet &a) const {
  return representable(image(admit(a), std::negate<>()));
}

FloatSet FloatMath::exact(const FloatSet &a, double (*function)(double)) const {
  FloatMath math = unpreserved();
  return math.representable(image(math.admit(a), [&](double x) {
    // In some small formats the next whole number is beyond the largest value.
    double y = function(x);
    return std::abs(y) > format.largest ? format.roundToNearest(y) : y;
  }));
}

FloatSet FloatMath::extreme(const FloatSet &a, const FloatSet &b, bool isMax, OnNaN onNaN,
                            bool ordersZeros) const {
  FloatMath math = unpreserved();
  FloatSet x = math.admit(a);
  FloatSet y = math.admit(b);
  if (x.any || y.any)
    return FloatSet::anything();
  FloatSet result;
  if (x.hasNumbers() && y.hasNumbers()) {
    auto pick = [&](double p, double q) { return precedes(p, q) == isMax ? q : p; };
    result = {pick(x.lo, y.lo), pick(x.hi, y.hi)};
    if (!ordersZeros &&
        ((x.hasNumber(0.0) && y.hasNumber(-0.0)) || (x.hasNumber(-0.0) && y.hasNumber(0.0))))
      result = either(result, FloatSet::of(isMax ? -0.0 : 0.0));
  }
  // A device may flush operands to compare them, and still hand one back as it was.
  if (isLoose && result.hasZero())
    for (const FloatSet &each : {x, y})
      if (each.hasZero())
        result.include(
            {std::max(each.lo, -format.leastNormal), std::min(each.hi, format.leastNormal)});
  auto meetsNaN = [&](const FloatSet &other) {
    FloatSet nan = {.nan = true};
    if (onNaN == OnNaN::NaN || !other.hasNumbers())
      return nan;
    return onNaN == OnNaN::Other ? withoutNaN(other) : either(nan, withoutNaN(other));
  };
  if (x.nan)
    result.include(meetsNaN(y));
  if (y.nan)
    result.include(meetsNaN(x));
  result.nan |= x.nan && y.nan;
  return math.admit(result);
}

Element movedThroughDevice(const Element &element, const Scalar &scalar,
                           const Environment &environment) {
  if (!scalar.format || precisionOf(environment) != Precision::Device)
    return element;
  // Loading and storing forgets a NaN's payload, which a device need not keep.
  FloatSet set = FloatSet::load(element);
  return (environment.preservedWidths & scalar.width ? set : set.withoutSpecials()).store();
}

} // namespace lockstep
