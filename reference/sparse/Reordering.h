// Float sums and products whose terms may be combined in any order.
#pragma once

#include "reference/scalar/FloatMath.h"

namespace lockstep::sparse {

/// Takes constant space, however many terms there are. The result is exact if no order can round
/// differently, and otherwise has the worst case's error. A zero may have either sign.
class Reordering {
public:
  enum Kind : uint8_t { Sum, Product };

  Reordering(Kind kind, const FloatMath &math, const FloatSet &start);

  void add(const FloatMath &math, const FloatSet &term);
  /// Allows for a sum whose terms are each scaled, and so rounded once more.
  void distribute() {
    hasRanges = true;
    count += 3;
  }

  /// `mayFlush` says that each step may round either way, and flush subnormals.
  FloatSet result(const FloatMath &math, bool mayFlush) const;

private:
  void note(const FloatSet &term);
  FloatSet sum(const FloatFormat &format, long double error, bool mayFlush) const;
  FloatSet product(const FloatFormat &format, long double error, bool mayFlush) const;

  /// Of a sum: the exact totals of the terms' lower and upper ends.
  long double least = 0;
  long double most = 0;
  /// How far a partial result can go: up and down for a sum, and away from and toward zero for a
  /// product.
  long double up;
  long double down;
  /// What the given order gives.
  FloatSet ordered;
  /// The terms that are not the identity.
  size_t count = 0;
  /// Of a sum, the least exponent of a set bit. Of a product, the total of significant bits.
  int64_t bits;
  Kind kind;
  bool hasRanges = false;
  bool hasZero = false;
  bool mayBeNaN = false;
  bool isNaN = false;
};

} // namespace lockstep::sparse
