// TOSA's integer building blocks. Each gives nothing where the specification's `REQUIRE` fails.
#pragma once

#include "reference/tensor/Operands.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <optional>

namespace lockstep::tosaops {

using Checked = std::optional<int64_t>;

inline Checked fitting(__int128 value, unsigned width) {
  __int128 end = __int128(1) << (width - 1);
  return value >= -end && value < end ? Checked(value) : std::nullopt;
}

/// Clamps to the signed range, or to the unsigned one.
inline int64_t saturate(int64_t value, unsigned width, bool isUnsigned = false) {
  int64_t least = isUnsigned ? 0 : -(int64_t(1) << (width - 1));
  return std::clamp(value, least, least + (int64_t(1) << width) - 1);
}

/// `value * multiplier / 2^shift`, for a shift from 0 to 63. Ties go up.
inline __int128 multiplyAndRound(int64_t value, int64_t multiplier, int64_t shift,
                                 bool roundsTwice = false) {
  __int128 bias = (uint64_t(1) << shift) >> 1;
  if (roundsTwice && shift > 31)
    bias += value >= 0 ? 1 << 30 : -(1 << 30);
  return (__int128(value) * multiplier + bias) >> shift;
}

inline bool isLegalScale(int64_t multiplier, int64_t shift) {
  return multiplier >= 0 && shift >= 2 && shift <= 62;
}

inline Checked scale32(int64_t value, int64_t multiplier, int64_t shift, bool roundsTwice) {
  if (!isLegalScale(multiplier, shift) || !fitting(value, shift))
    return std::nullopt;
  return multiplyAndRound(value, multiplier, shift, roundsTwice);
}

inline Checked scale16(int64_t value, int64_t multiplier, int64_t shift) {
  if (!isLegalScale(multiplier, shift))
    return std::nullopt;
  return fitting(multiplyAndRound(value, multiplier, shift), 32);
}

/// `value / count` through `reciprocal_scale`, for a positive count.
inline Checked divideByCount(int64_t value, int64_t count) {
  unsigned bits = llvm::Log2_64_Ceil(count);
  return scale32(value, (((int64_t(1) << 30) + 1) << bits) / count, 30 + bits, false);
}

/// An integer that is within `doubt` of `value`.
struct Doubtful {
  int64_t value = 0;
  int64_t doubt = 0;

  /// `element` less `zero`. Poison may be any integer of `width` bits.
  static Doubtful of(const Element &element, unsigned width, int64_t zero = 0) {
    if (element.isPoison())
      return {-zero, int64_t(1) << (width - 1)};
    return {signedOf(element, width) - zero};
  }
};

/// A sum whose every prefix must fit `width` bits, and whose terms may be unknown.
class CheckedSum {
public:
  explicit CheckedSum(unsigned width) : end(int64_t(1) << (width - 1)) {}

  void add(Doubtful term) {
    if (mayOverflow)
      return;
    total += term.value;
    slack += term.doubt;
    mayOverflow = total - slack < -end || total + slack >= end;
  }
  bool isKnown() const { return slack == 0; }

  int64_t total = 0;
  bool mayOverflow = false;

private:
  int64_t end;
  int64_t slack = 0;
};

} // namespace lockstep::tosaops
