// Float formats whose values all fit in a double.
#pragma once

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/FloatingPointMode.h"

#include <cstdint>

namespace lockstep {

/// Converts between a format's bit patterns and doubles, and rounds doubles to it.
class FloatFormat {
public:
  /// Null for the formats that a double cannot hold: f80 and f128.
  static const FloatFormat *get(const llvm::fltSemantics &semantics);

  /// Rounds to a value of the format. Overflow gives an infinity even if the format has none.
  double round(double value, llvm::RoundingMode mode) const;

  double roundToNearest(double value) const {
    if (isSingle)
      return static_cast<float>(value);
    return isDouble() ? value : round(value, llvm::RoundingMode::NearestTiesToEven);
  }

  /// The gap between `value` and the next value away from zero, at a precision of at most
  /// `maxPrecision` bits.
  double ulp(double value, int maxPrecision = 53) const;

  double decode(uint64_t bits) const;
  /// `value` must be a value of the format. A NaN becomes the default quiet NaN.
  uint64_t encode(double value) const;

  bool isSignalling(uint64_t nanBits) const {
    return hasInfinity && !((nanBits >> (precision - 2)) & 1);
  }
  bool isDouble() const { return precision == 53; }

  const llvm::fltSemantics *semantics;
  unsigned width;
  /// Significant bits, the hidden one included.
  int precision;
  int minExponent;
  double largest;
  double leastNormal;
  bool hasInfinity;
  bool hasNaN;
  bool hasZero;
  bool hasNegativeZero;

private:
  explicit FloatFormat(const llvm::fltSemantics &semantics);

  bool isSingle;
};

/// The double next to `nearest` whose last bit is odd, unless `error`, the distance to the exact
/// value, is zero. Rounding it again to 51 bits or fewer gives the same as rounding only once.
double roundToOdd(double nearest, double error);

} // namespace lockstep
