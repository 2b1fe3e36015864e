#include "reference/sparse/Reordering.h"

namespace lockstep::sparse {
namespace {

constexpr double infinity = FloatSet::infinity;

/// The exponents of the highest and the lowest set bit of a finite number other than zero.
std::pair<int, int> bitsOf(double value) {
  int exponent = 0;
  auto significand = uint64_t(std::ldexp(std::abs(std::frexp(value, &exponent)), 53));
  return {exponent - 1, exponent - 53 + std::countr_zero(significand)};
}

} // namespace

Reordering::Reordering(Kind kind, const FloatMath &math, const FloatSet &start)
    : up(kind == Product), down(kind == Product), ordered(math.admit(start)),
      bits(kind == Sum ? INT16_MAX : 0), kind(kind) {
  note(ordered);
}

void Reordering::add(const FloatMath &math, const FloatSet &term) {
  ordered = kind == Sum ? math.add(ordered, term) : math.multiply(ordered, term);
  note(math.admit(term));
}

void Reordering::note(const FloatSet &term) {
  mayBeNaN |= term.nan;
  isNaN |= !term.hasNumbers();
  bool isZero = term.lo == 0 && term.hi == 0;
  hasZero |= isZero;
  if (!term.hasNumbers() || isZero || (kind == Product && term.lo == 1 && term.hi == 1))
    return;
  ++count;
  hasRanges |= term.lo != term.hi || term.hasInfinity();
  auto [highest, lowest] = hasRanges ? std::pair(0, 0) : bitsOf(term.lo);
  if (kind == Product) {
    up *= std::max(1.0, term.largestMagnitude());
    down *= std::min(1.0, term.leastMagnitude());
    bits += highest == lowest ? 0 : highest - lowest + 1;
    return;
  }
  // An infinity that is certain outweighs one that is only possible.
  least = least == infinity || term.lo == infinity ? infinity : least + term.lo;
  most = most == -infinity || term.hi == -infinity ? -infinity : most + term.hi;
  up += std::max(0.0, term.hi);
  down += std::max(0.0, -term.lo);
  bits = std::min<int64_t>(bits, lowest);
}

FloatSet Reordering::result(const FloatMath &math, bool mayFlush) const {
  FloatSet set = ordered;
  if (!ordered.any && !isNaN && count + (kind == Product && hasZero) > 2) {
    // Each term is rounded fewer than `count` times. The slack covers this arithmetic's own error.
    long double unit = std::ldexp(1.002L, int(mayFlush) - math.format.precision);
    long double error = std::expm1(count * std::log1p(unit));
    set = kind == Sum ? sum(math.format, error, mayFlush) : product(math.format, error, mayFlush);
  }
  if (!set.any && set.hasZero())
    set.includeZeros();
  return math.admit(set);
}

FloatSet Reordering::sum(const FloatFormat &format, long double error, bool mayFlush) const {
  bool mayRise = up * (1 + error) > format.largest;
  bool mayFall = down * (1 + error) > format.largest;
  if (!hasRanges && !mayRise && !mayFall &&
      std::max(up, down) <= std::ldexp(1.0L, int(bits) + format.precision) &&
      (!mayFlush || std::ldexp(1.0, int(bits)) >= format.leastNormal))
    return ordered;
  if ((mayRise || mayFall) && !format.hasInfinity)
    return FloatSet::anything();
  FloatSet set = {.nan = mayBeNaN || (mayRise && mayFall)};
  if (least == infinity || most == -infinity) {
    if (least != infinity || most != -infinity)
      set.include(least == infinity ? infinity : -infinity);
    return set;
  }
  long double slack = error * (up + down) + (mayFlush ? count * format.leastNormal : 0);
  auto finite = [&](long double bound) {
    return format.roundToNearest(
        double(std::clamp<long double>(bound, -format.largest, format.largest)));
  };
  set.lo = mayFall ? -infinity : finite(least - slack);
  set.hi = mayRise ? infinity : finite(most + slack);
  return set;
}

FloatSet Reordering::product(const FloatFormat &format, long double error, bool mayFlush) const {
  if (up * (1 + error) > format.largest)
    return FloatSet::anything();
  if (hasZero)
    return ordered;
  if (error >= 0.5 || down * (1 - error) < format.leastNormal * (1 + mayFlush))
    return FloatSet::anything();
  if (!hasRanges && bits <= format.precision)
    return ordered;
  // Both orders are within `error` of the exact product.
  long double ratio = (1 + error) / (1 - error);
  FloatSet set = ordered;
  for (double end : {ordered.lo, ordered.hi})
    for (long double moved : {end * ratio, end / ratio})
      set.include(format.roundToNearest(
          double(std::clamp<long double>(moved, -format.largest, format.largest))));
  return set;
}

} // namespace lockstep::sparse
