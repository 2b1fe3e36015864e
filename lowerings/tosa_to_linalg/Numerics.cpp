#include "lowerings/tosa_to_linalg/Numerics.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using IntPredicate = ScalarBuilder::IntPredicate;
using FloatPredicate = ScalarBuilder::FloatPredicate;

/// A signed integer of two words.
struct Product {
  Value low;
  Value high;
};

/// Adds the term of DOUBLE_ROUND: for a shift above 31, 2^30 with the sign of `value`.
Product addDoubleRounding(ScalarBuilder &b, Product product, Value value, Value shift) {
  std::optional<int64_t> knownShift = knownInt(shift);
  if (knownShift && *knownShift <= 31)
    return product;
  Type word = value.getType();
  int signBit = elementWidth(word) - 1;
  Value term = b.bitOr(b.shiftLeft(b.binary<arith::ShRSIOp>(value, signBit), 30), 1 << 30);
  if (!knownShift) {
    Value applies = b.compare(IntPredicate::sgt, shift, 31);
    term = b.select(applies, term, b.integer(word, 0));
  }
  Value low = b.add(product.low, term);
  Value carry = b.resize(b.compare(IntPredicate::ult, low, term), getElementTypeOrSelf(word),
                         /*isUnsigned=*/true);
  Value high = b.add(product.high, b.binary<arith::ShRSIOp>(term, signBit));
  return {low, b.add(high, carry)};
}

/// Returns the low word of `product >> shift`, plus the last bit shifted out.
Value shiftAndRound(ScalarBuilder &b, Product product, Value shift) {
  int width = elementWidth(shift.getType());
  Value roundingBit = b.sub(shift, 1);
  Value position = b.bitAnd(roundingBit, width - 1);
  auto roundInLow = [&] {
    Value shifted = b.shiftRight(product.low, position);
    Value rest = b.sub(b.integer(shift.getType(), width - 1), position);
    Value entering = b.shiftLeft(product.high, rest);
    Value quotient = b.bitOr(b.shiftRight(shifted, 1), entering);
    return b.add(quotient, b.bitAnd(shifted, 1));
  };
  // The high word of a product is far from its limit, so the increment cannot overflow.
  auto roundInHigh = [&] {
    return b.binary<arith::ShRSIOp>(b.add(b.binary<arith::ShRSIOp>(product.high, position), 1), 1);
  };

  if (width == 64)
    return roundInLow();
  if (std::optional<int64_t> bit = knownInt(roundingBit))
    return *bit < width ? roundInLow() : roundInHigh();
  Value inLow = roundInLow();
  Value inHigh = roundInHigh();
  return b.select(b.compare(IntPredicate::slt, roundingBit, width), inLow, inHigh);
}

/// Evaluates by Horner's rule. The coefficient of the highest power comes first.
Value polynomial(ScalarBuilder &b, Value x, ArrayRef<double> coefficients) {
  Value sum = b.real(coefficients.front());
  for (double coefficient : coefficients.drop_front())
    sum = multiplyAdd(b, sum, x, b.real(coefficient));
  return sum;
}

} // namespace

Value multiplyAdd(ScalarBuilder &b, Value lhs, Value rhs, Value accumulator) {
  return lhs.getType().isFloat() ? b.addf(b.mulf(lhs, rhs), accumulator)
                                 : b.add(b.mul(lhs, rhs), accumulator);
}

Value scale(ScalarBuilder &b, Value value, Value multiplier, Value shift, bool doubleRound) {
  bool isWide = elementWidth(value.getType()) > 32 || elementWidth(multiplier.getType()) > 32;
  Type word = b.rewriter.getIntegerType(isWide ? 64 : 32);
  value = b.resize(value, word);
  multiplier = b.resize(multiplier, word);
  shift = b.resize(shift, word);
  auto words = arith::MulSIExtendedOp::create(b.rewriter, b.loc, value, multiplier);
  Product product = {words.getLow(), words.getHigh()};
  if (doubleRound)
    product = addDoubleRounding(b, product, value, shift);
  return b.resize(shiftAndRound(b, product, shift), b.i32());
}

Value Extremum::identity(ScalarBuilder &b, Type type) const {
  if (auto format = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &semantics = format.getFloatSemantics();
    APFloat value = ignoresNaN ? APFloat::getQNaN(semantics)
                    : APFloat::semanticsHasInf(semantics)
                        ? APFloat::getInf(semantics, /*Negative=*/isMaximum)
                        : APFloat::getLargest(semantics, /*Negative=*/isMaximum);
    return b.constant(FloatAttr::get(type, value));
  }
  unsigned width = elementWidth(type);
  return b.integer(type, isMaximum ? llvm::minIntN(width) : llvm::maxIntN(width));
}

Value Extremum::operator()(ScalarBuilder &b, Value lhs, Value rhs) const {
  if (!lhs.getType().isFloat())
    return b.apply(isMaximum ? "arith.maxsi" : "arith.minsi", {lhs, rhs});
  if (!ignoresNaN)
    return b.apply(isMaximum ? "arith.maximumf" : "arith.minimumf", {lhs, rhs});
  // Not `maxnumf`, which LLVM lets return NaN when one operand is a signalling NaN.
  Value wins = b.compare(isMaximum ? FloatPredicate::OGT : FloatPredicate::OLT, lhs, rhs);
  return b.select(b.bitOr(wins, b.isNaN(rhs)), lhs, rhs);
}

/// `math.erf` may be 16 ULP off, and TOSA allows 5. The coefficients are least-squares fits.
Value errorFunction(ScalarBuilder &b, Value x) {
  // erf(x) / x - 1 in terms of x^2, for |x| <= 1.
  static constexpr double nearZero[] = {7.88249745e-05, -0.000801885501, 0.00518931216,
                                        -0.0268543288,  0.112835974,     -0.37612626,
                                        0.128379166};
  // log(erfc(x)) in terms of x - 1, for 1 <= x <= 4. Beyond that, erf rounds to 1.
  static constexpr double tail[] = {-0.00115487631, 0.00903638173, -0.041033648,
                                    -0.843224823,   -2.63895869,   -1.84960556};
  Value small = multiplyAdd(b, x, polynomial(b, b.mulf(x, x), nearZero), x);

  Value one = b.real(1);
  Value magnitude = b.apply("math.absf", x);
  Value distance = b.subf(b.apply<arith::MinNumFOp>({magnitude, b.real(4)}), one);
  Value complement = b.apply("math.exp", polynomial(b, distance, tail));
  Value large = b.apply("math.copysign", {b.subf(one, complement), x});
  return b.select(b.compare(FloatPredicate::OGE, magnitude, one), large, small);
}

/// `math.powf` may be 16 ULP off, and TOSA allows as few as 3.
Value power(ScalarBuilder &b, Value x, Value y) {
  Value result = b.apply("math.exp", b.mulf(y, b.apply("math.log", x)));
  Value isExact = b.compare(FloatPredicate::OEQ, y, b.real(0));
  return b.select(isExact, b.real(1), result);
}

/// Near zero, the error of `math.exp` would take the quotient beyond TOSA's bound, so the Taylor
/// series stands in for it.
Value sigmoid(ScalarBuilder &b, Value x) {
  Value one = b.real(1);
  Value quotient = b.divf(one, b.addf(one, b.apply("math.exp", b.apply<arith::NegFOp>(x))));
  Value slope = polynomial(b, b.mulf(x, x), {1.0 / 480, -1.0 / 48, 1.0 / 4});
  Value series = multiplyAdd(b, x, slope, b.real(0.5));
  Value magnitude = b.apply("math.absf", x);
  return b.select(b.compare(FloatPredicate::OLT, magnitude, b.real(0.25)), series, quotient);
}

} // namespace lockstep::tosa_to_linalg
