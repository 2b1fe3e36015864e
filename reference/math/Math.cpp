// The `math` dialect.
#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"

using llvm::APInt;

namespace lockstep {
namespace {

/// A negative exponent gives the truncated reciprocal, which divides by the base.
APInt integerPower(const APInt &base, const APInt &exponent) {
  APInt result(base.getBitWidth(), 1);
  if (exponent.isNegative()) {
    if (!base.isOne() && !base.isAllOnes())
      return APInt::getZero(base.getBitWidth());
    return exponent[0] ? base : result;
  }
  APInt square = base;
  for (unsigned bit = 0; bit < exponent.getActiveBits(); ++bit, square *= square)
    if (exponent[bit])
      result *= square;
  return result;
}

/// The dialect defines the angle of the ray through a point, and the origin has none. There, NaN is
/// as right as C's results.
FloatSet angle(const FloatMath &math, const FloatSet *point) {
  FloatSet result = arctangent(math, Library::Unstated, point[0], point[1]);
  result.nan |= !math.followsOneExecution() && point[0].hasZero() && point[1].hasZero();
  return result;
}

/// As in a division, a base that may be zero is undefined with an exponent that may be negative.
void checkedIntegerPower(Decoder &decoder) {
  decoder.map([width = decoder.resultScalar().width](Machine &machine, Lane lane) {
    APInt base = loadBits(lane.in(0), width);
    APInt exponent = loadBits(lane.in(1), width);
    if ((lane.in(0)->isPoison() || base.isZero()) &&
        (lane.in(1)->isPoison() || exponent.isNegative()))
      machine.undefined("zero to a negative power");
    else if (lane.in(0)->isPoison() || lane.in(1)->isPoison())
      *lane.out() = Element::poison();
    else
      storeBits(integerPower(base, exponent), lane.out());
  });
}

/// The documentation does not say what NaN or crossed bounds give, so they give anything.
FloatSet clamp(const FloatMath &math, const FloatSet *x) {
  if (!math.followsOneExecution() &&
      (x[0].nan || (math.relations(x[1], x[2]) & (Greater | Unordered))))
    return FloatSet::anything();
  FloatSet capped = math.extreme(x[0], x[2], /*isMax=*/false, OnNaN::Other, /*ordersZeros=*/false);
  return math.extreme(capped, x[1], /*isMax=*/true, OnNaN::Other, /*ordersZeros=*/false);
}

} // namespace

void defineMath(OpTable &table) {
  table.define("math.", readArithRules,
               {
                   {"absi", integers::absolute},
                   {"ctlz", unary(integers::leadingZeros)},
                   {"cttz", unary(integers::trailingZeros)},
                   {"ctpop", unary(integers::populationCount)},
                   {"ipowi", checkedIntegerPower},

                   {"absf", floats::absolute},
                   {"ceil", floats::exact(::ceil)},
                   {"floor", floats::exact(::floor)},
                   {"round", floats::exact(::round)},
                   {"roundeven", floats::exact(::rint)},
                   {"trunc", floats::exact(::trunc)},
                   {"copysign", floats::copySign},
                   {"clampf", floats::elementwise(clamp)},
                   {"fma", floats::fusedMultiplyAdd()},
                   {"isnan", floats::classification(llvm::fcNan)},
                   {"isinf", floats::classification(llvm::fcInf)},
                   {"isfinite", floats::classification(llvm::fcFinite)},
                   {"isnormal", floats::classification(llvm::fcNormal)},

                   {"atan2", floats::elementwise(angle)},
                   {"powf", floats::power(Library::Unstated)},
                   {"fpowi", floats::integerPower},
                   {"sincos", floats::sineAndCosine},
               });
  floats::defineFunctions(table, "math.", readArithRules, Library::Unstated,
                          {"acos",  "acosh", "asin",  "asinh", "atan", "atanh", "cbrt", "cos",
                           "cosh",  "erf",   "erfc",  "exp",   "exp2", "expm1", "log",  "log10",
                           "log1p", "log2",  "rsqrt", "sin",   "sinh", "sqrt",  "tan",  "tanh"});
}

} // namespace lockstep
