// What an op's flags add to the meaning that it shares with other dialects.
#pragma once

#include "llvm/ADT/FloatingPointMode.h"

namespace lockstep {

/// What breaking a rule leads to.
enum class Fault { None, Poison, Undefined };

/// LLVM's fast-math flags, which `arith` and `math` share.
struct FastMath {
  bool noNaNs = false;
  bool noInfinities = false;
  bool noSignedZeros = false;
  bool reciprocal = false;
  bool contract = false;
  bool approximate = false;
  bool reassociate = false;

  /// Reads the `arith` or the `llvm` dialect's enumeration, which name their bits alike.
  template <typename Flags>
  static FastMath from(Flags flags) {
    auto has = [&](Flags bit) { return bitEnumContainsAll(flags, bit); };
    return {has(Flags::nnan),     has(Flags::ninf), has(Flags::nsz),    has(Flags::arcp),
            has(Flags::contract), has(Flags::afn),  has(Flags::reassoc)};
  }

  bool operator==(const FastMath &) const = default;
};

struct Rules {
  bool noSignedWrap = false;
  bool noUnsignedWrap = false;
  /// A division or right shift must lose nothing.
  bool exact = false;
  /// What a forbidden wrap, or a float that does not fit its integer type, leads to.
  Fault overflow = Fault::Poison;
  FastMath fastMath;
  /// Set if the op names its rounding.
  llvm::RoundingMode rounding = llvm::RoundingMode::Dynamic;
};

} // namespace lockstep
