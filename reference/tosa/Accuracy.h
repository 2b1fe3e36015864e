// The sets of floats that TOSA's accuracy rules allow.
#pragma once

#include "reference/scalar/FloatMath.h"

namespace lockstep::tosaops {

/// The operators of one float operand that have a bound of their own.
enum class Curve { Cos, Erf, Exp, Log, Reciprocal, Rsqrt, Sigmoid, Sin, Tanh };

/// TOSA's float operators in one format. Any of them may compute in a wider type and keep the wider
/// result, so a set's ends need not be values of the format. For shader code, a set also holds what
/// Vulkan allows the operator's natural expansion. One execution gives the nearest value.
class Accuracy {
public:
  Accuracy(const FloatFormat &format, const Environment &environment, const bool &choice);

  /// What an operator may see of `a`: its subnormals may be flushed.
  FloatSet admit(FloatSet a) const;
  FloatSet admit(const Element &element) const { return admit(FloatSet::load(element)); }
  /// What CONST, IDENTITY and SELECT may make of an element. A NaN keeps its bits.
  Element pass(const Element &element) const;

  /// Exact values within half a unit.
  FloatSet rounded(const FloatSet &exact) const;
  /// Exact values within `bound`.
  FloatSet within(const FloatSet &exact, double bound) const;

  // The operands of these must have been admitted.
  FloatSet add(const FloatSet &a, const FloatSet &b) const;
  FloatSet multiply(const FloatSet &a, const FloatSet &b) const;
  /// CEIL or FLOOR.
  FloatSet toWhole(const FloatSet &a, double (*function)(double)) const;
  FloatSet extreme(const FloatSet &a, const FloatSet &b, bool isMax, bool ignoresNaN) const;
  FloatSet evaluate(Curve curve, const FloatSet &x) const;
  /// Nothing if the operands may be outside POW's domain.
  std::optional<FloatSet> power(const FloatSet &x, const FloatSet &y) const;
  FloatSet product(llvm::ArrayRef<FloatSet> factors) const;
  /// CAST from another float format to this one.
  FloatSet convert(const FloatSet &a) const;

  /// The arithmetic of the environment.
  const FloatMath math;
  const FloatFormat &format;
  /// The distance from 1 to the next value.
  const double epsilon;
  /// Whether a rounding may be off by a whole unit, and not by half of one.
  const bool isOnDevice;

private:
  double ulp(double value) const;
  double boundOf(Curve curve, double x, double result) const;
  FloatSet expand(Curve curve, const FloatSet &x) const;
  FloatSet nearest(const FloatSet &exact) const;
  FloatSet withFlushed(FloatSet a) const;
  FloatSet withAnyZero(FloatSet a) const;
};

/// An operand of a dot product.
struct Factor {
  Factor(const FloatSet &value, double leastMagnitude);
  static Factor exactly(double value) { return {FloatSet::of(value), 0}; }
  /// A zero that may be multiplied or skipped.
  static Factor padding() {
    Factor zero = exactly(0);
    zero.isPadding = true;
    return zero;
  }

  /// Both are NaN if the factor is certainly NaN.
  double lo;
  double hi;
  /// What the factor adds to the bound; NaN if it may be NaN.
  double magnitude;
  bool isCertain;
  bool isPadding = false;
};

/// The factors for a tensor. Unless `isLocal`, each has the magnitude of the largest.
std::vector<Factor> factorsOf(const Accuracy &accuracy, llvm::ArrayRef<Element> elements,
                              bool isLocal = true);

/// A sum of products in any order, with the specification's dot-product bound.
class DotProduct {
public:
  void add(const Factor &a, const Factor &b) {
    magnitude += a.magnitude * b.magnitude;
    if (a.isPadding)
      return;
    isCertain &= a.isCertain && b.isCertain;
    if ((a.isCertain && b.isCertain) || std::isnan(a.lo) || std::isnan(b.lo)) {
      certain += a.lo * b.lo;
      return;
    }
    auto [least, most] = std::minmax({a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi});
    lo += least;
    hi += most;
  }

  /// The results for `length` products that are summed in the format `accumulator`. The terms may
  /// be off by a further `relativeError`.
  FloatSet result(const Accuracy &output, const FloatFormat &accumulator, size_t length,
                  double relativeError = 0) const;

  /// The sum of the products of the magnitudes.
  double magnitude = 0;

private:
  bool isCertain = true;
  double certain = 0;
  /// The sum of the terms that are not certain.
  double lo = 0;
  double hi = 0;
};

} // namespace lockstep::tosaops
