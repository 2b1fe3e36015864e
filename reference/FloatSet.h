// The set of floats that an op may give.
#pragma once

#include "reference/Element.h"
#include "reference/FloatFormat.h"

#include "llvm/ADT/SmallVector.h"

#include <bit>
#include <cmath>
#include <limits>

namespace lockstep {

/// The order of numbers in which -0 comes before +0.
inline bool precedes(double a, double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

/// An interval of numbers, possibly empty, possibly with NaN; or anything at all.
struct FloatSet {
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  double lo = infinity;
  double hi = -infinity;
  bool nan = false;
  /// Poison, or a result without a bound. The other fields then mean nothing.
  bool any = false;

  static FloatSet of(double value) {
    return std::isnan(value) ? FloatSet{.nan = true} : FloatSet{value, value};
  }
  static FloatSet anything() { return {.any = true}; }

  static FloatSet load(const Element &element) {
    if (element.state & (Element::Poison | Element::KnownNaN))
      return {.nan = true, .any = element.isPoison()};
    return {std::bit_cast<double>(element.word), std::bit_cast<double>(element.extra),
            (element.state & Element::MaybeNaN) != 0};
  }

  Element store() const {
    if (any)
      return Element::poison();
    return {std::bit_cast<uint64_t>(lo), std::bit_cast<uint64_t>(hi),
            uint8_t(nan ? Element::MaybeNaN : 0)};
  }

  bool hasNumbers() const { return lo <= hi; }
  /// Exactly one number.
  bool isPoint() const {
    return !nan && !any && std::bit_cast<uint64_t>(lo) == std::bit_cast<uint64_t>(hi);
  }
  bool hasZero() const { return lo <= 0 && hi >= 0; }
  bool hasInfinity() const { return lo == -infinity || hi == infinity; }
  bool hasNumber(double value) const { return !precedes(value, lo) && !precedes(hi, value); }
  double largestMagnitude() const { return hasNumbers() ? std::max(-lo, hi) : 0; }
  double leastMagnitude() const { return hasZero() ? 0 : std::min(std::abs(lo), std::abs(hi)); }

  void include(double value) {
    if (std::isnan(value)) {
      nan = true;
      return;
    }
    if (precedes(value, lo))
      lo = value;
    if (precedes(hi, value))
      hi = value;
  }

  void include(const FloatSet &other) {
    nan |= other.nan;
    any |= other.any;
    if (other.hasNumbers()) {
      include(other.lo);
      include(other.hi);
    }
  }

  void includeZeros() {
    include(-0.0);
    include(0.0);
  }

  /// What is left where NaN, infinity and the sign of zero need not be kept.
  FloatSet withoutSpecials() const {
    if (nan || hasInfinity())
      return anything();
    FloatSet result = {lo, hi, nan, any};
    if (hasZero())
      result.includeZeros();
    return result;
  }

  /// The members between which the functions that we model are monotonic: the two ends, and 0 and 1
  /// of either sign. A function's image is the hull of its values there.
  llvm::SmallVector<double, 7> landmarks() const {
    llvm::SmallVector<double, 7> points;
    if (nan)
      points.push_back(std::numeric_limits<double>::quiet_NaN());
    if (!hasNumbers())
      return points;
    points.push_back(lo);
    if (!precedes(lo, hi))
      return points;
    points.push_back(hi);
    for (double inner : {-1.0, -0.0, 0.0, 1.0})
      if (precedes(lo, inner) && precedes(inner, hi))
        points.push_back(inner);
    return points;
  }
};

/// The image of `function`, which must be monotonic between landmarks.
template <typename Function>
FloatSet image(const FloatSet &a, Function function) {
  if (a.any)
    return a;
  if (a.isPoint())
    return FloatSet::of(function(a.lo));
  FloatSet result;
  for (double x : a.landmarks())
    result.include(function(x));
  return result;
}

template <typename Function>
FloatSet image(const FloatSet &a, const FloatSet &b, Function function) {
  if (a.any || b.any)
    return FloatSet::anything();
  if (a.isPoint() && b.isPoint())
    return FloatSet::of(function(a.lo, b.lo));
  FloatSet result;
  auto others = b.landmarks();
  for (double x : a.landmarks())
    for (double y : others)
      result.include(function(x, y));
  return result;
}

/// The float with these bits. A NaN keeps its payload.
inline Element floatFromBits(uint64_t bits, const FloatFormat &format) {
  double value = format.decode(bits);
  return std::isnan(value) ? Element{bits, 0, Element::KnownNaN} : FloatSet{value, value}.store();
}

} // namespace lockstep
