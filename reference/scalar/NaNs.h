// What is known of a NaN's bits as it passes through float ops.
#pragma once

#include "reference/scalar/FloatMath.h"

namespace lockstep::floats {

/// Whether `element` is one NaN, with the bits in its `word`. With `MaybeNaN` as well, it is a NaN
/// of unknown bits, of which `word` tells only whether it may signal.
inline bool isExactNaN(const Element &element) {
  return (element.state & (Element::KnownNaN | Element::MaybeNaN)) == Element::KnownNaN;
}

inline bool maySignal(const Element &element, const FloatFormat &format) {
  return (element.state & Element::KnownNaN) && format.isSignalling(element.word);
}

/// Stores the result of an op that may have seen a signalling NaN. It may pass that on unquieted;
/// and if it would ignore a quiet one, as `minnum` and `pow` do, it need not ignore this one.
inline Element store(const FloatMath &math, FloatSet result, bool sawSignalling) {
  if (!sawSignalling || result.any || math.followsOneExecution())
    return result.store();
  result.nan = true;
  if (result.hasNumbers() || !math.format.hasInfinity)
    return result.store();
  return {math.format.encode(FloatSet::infinity) + 1, 0, Element::KnownNaN | Element::MaybeNaN};
}

} // namespace lockstep::floats
