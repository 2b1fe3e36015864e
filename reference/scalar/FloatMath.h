// Arithmetic on sets of floats.
#pragma once

#include "reference/Environment.h"
#include "reference/FloatSet.h"
#include "reference/Layout.h"
#include "reference/Rules.h"

namespace lockstep {

/// What a minimum or a maximum gives when one operand is NaN.
enum class OnNaN { NaN, Other, Either };

/// The ways in which two floats can relate, as bits. A comparison is true for a union of them.
enum Relation : unsigned { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };

/// The IEEE ops of one format, in one environment, under one op's fast-math flags. Each method
/// gives every result that is allowed for some choice of members from its operands; when following
/// one execution, it gives one of them.
class FloatMath {
public:
  /// `choice` is read at each use; see `Machine::choice`.
  FloatMath(const FloatFormat &format, const Environment &environment, const bool &choice,
            FastMath flags = {});

  /// The arithmetic in which Vulkan's "inherited from" formulas are evaluated.
  FloatMath withVulkanBounds() const;
  /// For ops that `SignedZeroInfNanPreserve` does not reach.
  FloatMath unpreserved() const;

  FloatSet add(const FloatSet &a, const FloatSet &b) const;
  FloatSet subtract(const FloatSet &a, const FloatSet &b) const;
  FloatSet multiply(const FloatSet &a, const FloatSet &b) const;
  FloatSet divide(const FloatSet &a, const FloatSet &b) const;
  FloatSet fusedMultiplyAdd(const FloatSet &a, const FloatSet &b, const FloatSet &c) const;
  /// Fused or not.
  FloatSet multiplyAdd(const FloatSet &a, const FloatSet &b, const FloatSet &c) const;
  /// A sum of products in any order, fused or not.
  FloatSet dot(llvm::ArrayRef<FloatSet> a, llvm::ArrayRef<FloatSet> b) const;
  /// With the sign of `a`, as C's `fmod`; or, `floored`, with the sign of `b`.
  FloatSet remainder(const FloatSet &a, const FloatSet &b, bool floored) const;
  FloatSet negate(const FloatSet &a) const;

  /// An op without error, given as a function that is monotonic between landmarks.
  FloatSet exact(const FloatSet &a, double (*function)(double)) const;
  FloatSet extreme(const FloatSet &a, const FloatSet &b, bool isMax, OnNaN onNaN,
                   bool ordersZeros) const;

  /// The relations that can hold between `a` and `b`; all of them if either is unbounded.
  unsigned relations(const FloatSet &a, const FloatSet &b) const {
    FloatSet x = admit(a);
    FloatSet y = admit(b);
    if (x.any || y.any)
      return Equal | Greater | Less | Unordered;
    unsigned possible = x.nan || y.nan ? Unordered : 0U;
    if (!x.hasNumbers() || !y.hasNumbers())
      return possible;
    return possible | (x.lo < y.hi ? Less : 0U) | (x.hi > y.lo ? Greater : 0U) |
           (x.lo <= y.hi && y.lo <= x.hi ? Equal : 0U);
  }

  /// What an op may see of `a`, and what it may leave of its result: subnormals flushed on a
  /// device, and special values lost where the flags or the device allow it.
  [[gnu::always_inline]] FloatSet admit(const FloatSet &given) const {
    // Field by field, a set stays in registers. A copy of the whole waits for earlier stores.
    FloatSet a = {given.lo, given.hi, given.nan, given.any};
    if (isPlain)
      return a;
    a.any |= (flags.noNaNs && a.nan) || (flags.noInfinities && a.hasInfinity());
    if ((isLoose && a.lo < format.leastNormal && a.hi > -format.leastNormal &&
         a.largestMagnitude() > 0) ||
        (flags.noSignedZeros && !oneExecution && a.hasZero()))
      a.includeZeros();
    return a.any ? FloatSet::anything() : keepsSpecials ? a : a.withoutSpecials();
  }

  /// Rounds exact values, which may have been rounded to odd. `mode` overrides the environment's.
  FloatSet round(const FloatSet &exact,
                 llvm::RoundingMode mode = llvm::RoundingMode::Dynamic) const;
  /// The same, but with `contract` the next op may also see the value before it is rounded.
  FloatSet convert(const FloatSet &exact,
                   llvm::RoundingMode mode = llvm::RoundingMode::Dynamic) const;
  /// Exact values with an error of at most `ulps` units in the last place plus `absolute`.
  FloatSet approximate(const FloatSet &exact, double ulps, double absolute = 0) const;
  /// Exact values, off by as much as `formula` can be, to either side. If the formula can give NaN,
  /// anything is allowed.
  FloatSet inherit(const FloatSet &exact, const FloatSet &formula) const;

  /// Both, or one of them when following one execution.
  FloatSet either(FloatSet a, const FloatSet &b) const;

  bool followsOneExecution() const { return oneExecution; }
  /// Whether Vulkan's table bounds the functions that IEEE does not.
  bool isShader() const { return precision != Precision::Host; }
  bool mayApproximate() const { return flags.approximate && !oneExecution; }

  const FloatFormat &format;

private:
  [[gnu::always_inline]] FloatSet representable(const FloatSet &a) const {
    return format.hasInfinity ? admit(a) : withinSmallFormat({a.lo, a.hi, a.nan, a.any});
  }
  FloatSet withinSmallFormat(FloatSet a) const;
  double sum(double a, double b) const;

  const bool *choice;
  FastMath flags;
  Precision precision;
  bool oneExecution;
  /// Whether Vulkan's rounding and flushing apply.
  bool isLoose;
  bool keepsSpecials;
  /// Strict IEEE: nothing to admit.
  bool isPlain;
};

/// What a device may make of a value that it only moves: an argument, a constant or a bit cast.
Element movedThroughDevice(const Element &element, const Scalar &scalar,
                           const Environment &environment);

} // namespace lockstep
