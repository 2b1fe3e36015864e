#include "lowerings/arith_to_spirv/NarrowFloats.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

using arith::RoundingMode;
using And = spirv::BitwiseAndOp;
using Or = spirv::BitwiseOrOp;
using ShiftLeft = spirv::ShiftLeftLogicalOp;
using ShiftRight = spirv::ShiftRightLogicalOp;

// Fields and values of f32.
constexpr int64_t fractionWidth = 23;
constexpr int64_t implicitBit = int64_t{1} << fractionWidth;
constexpr int64_t signBit = 0x80000000;
constexpr int64_t infinity = 0x7f800000;
constexpr int64_t quietNaN = 0x7fc00000;

// Values of f16, as the bits of an f32.
constexpr int64_t halfLargest = 0x477fe000;
constexpr int64_t halfLeastNormal = 0x38800000;
constexpr int64_t halfLeast = 0x33800000;

// Fields of f16.
constexpr int64_t halfSignBit = 0x8000;
constexpr int64_t halfInfinity = 0x7c00;
constexpr int64_t halfImplicitBit = 0x400;

/// How many more fraction bits f32 has than f16 and than bf16.
constexpr int64_t halfSpareBits = 13;
constexpr int64_t bfloatSpareBits = 16;
/// The difference between the exponent biases of f32 and f16, in f32's exponent field.
constexpr int64_t halfRebias = (127 - 15) * implicitBit;

Type f32Like(SPIRVBuilder &b, Value value) {
  return withElementType(value.getType(), b.rewriter.getF32Type());
}

/// Returns how many low bits of the significand of an f32 weigh less than f16's least subnormal.
Value bitsBelowHalfLeast(SPIRVBuilder &b, Value magnitude) {
  Value exponent = b.apply<ShiftRight>(magnitude, fractionWidth);
  int64_t whenNone = (halfLeast >> fractionWidth) + fractionWidth;
  return b.apply<spirv::ISubOp>({b.intConstant(magnitude.getType(), whenNone), exponent});
}

/// Rounds the magnitudes of f32 values, given as bits, in one mode.
class Rounder {
public:
  Rounder(SPIRVBuilder &b, Value bits, RoundingMode mode)
      : b(b), type(bits.getType()), mode(mode), magnitude(b.apply<And>(bits, signBit - 1)) {
    if (mode == RoundingMode::upward)
      outward = b.test<spirv::SGreaterThanEqualOp>(bits, 0);
    else if (mode == RoundingMode::downward)
      outward = b.test<spirv::SLessThanOp>(bits, 0);
  }

  /// bf16 has the exponents of f32, so subnormals and overflow need no care.
  Value toBFloat() { return keepNaN(dropBits(number(bfloatSpareBits))); }

  Value toHalf() {
    Value count = b.applyExtended<spirv::GLSMaxOp, spirv::CLSMaxOp>(
        {bitsBelowHalfLeast(b, magnitude), number(halfSpareBits)});
    // A count above the fraction's width, even one that makes a shift poison, is selected away. At
    // that width, the odd exponent of `halfLeast` stands in for the implicit bit.
    Value rounded = dropBits(count);
    rounded = b.select(b.test<spirv::ULessThanOp>(magnitude, halfLeast), belowHalfLeast(), rounded);
    Value isTooLarge = b.test<spirv::UGreaterThanOp>(rounded, halfLargest);
    return keepNaN(b.select(isTooLarge, aboveHalfLargest(), rounded));
  }

private:
  Value number(int64_t value) { return b.intConstant(type, value); }

  bool isNearest() const {
    return mode == RoundingMode::to_nearest_even || mode == RoundingMode::to_nearest_away;
  }

  /// For a directed mode: `away` where it rounds away from zero, else `toward`.
  Value byDirection(Value away, Value toward) {
    return outward ? b.select(outward, away, toward) : toward;
  }

  /// Rounds to a multiple of 2^`count`. A carry out of the fraction raises the exponent.
  Value dropBits(Value count) {
    Value kept = b.apply<ShiftLeft>({number(-1), count});
    Value dropped = b.apply<spirv::NotOp>(kept);
    Value bias;
    if (isNearest()) {
      Value one = number(1);
      Value tieGoesUp = mode == RoundingMode::to_nearest_away
                            ? one
                            : b.apply<And>({b.apply<ShiftRight>({magnitude, count}), one});
      bias = b.apply<spirv::IAddOp>({b.apply<ShiftRight>({dropped, one}), tieGoesUp});
    } else {
      bias = byDirection(dropped, number(0));
    }
    return b.apply<And>({b.apply<spirv::IAddOp>({magnitude, bias}), kept});
  }

  Value belowHalfLeast() {
    constexpr int64_t midpoint = halfLeast - implicitBit;
    int64_t lastToVanish = !isNearest()                            ? 0
                           : mode == RoundingMode::to_nearest_even ? midpoint
                                                                   : midpoint - 1;
    Value zero = number(0);
    Value survives = b.test<spirv::UGreaterThanOp>(magnitude, lastToVanish);
    Value result = b.select(survives, number(halfLeast), zero);
    return isNearest() ? result : byDirection(result, zero);
  }

  Value aboveHalfLargest() {
    Value infinite = number(infinity);
    if (isNearest())
      return infinite;
    Value wasInfinite = b.test<spirv::IEqualOp>({magnitude, infinite});
    return byDirection(infinite, b.select(wasInfinite, infinite, number(halfLargest)));
  }

  Value keepNaN(Value rounded) {
    Value isNaN = b.test<spirv::UGreaterThanOp>(magnitude, infinity);
    return b.select(isNaN, number(quietNaN), rounded);
  }

  SPIRVBuilder &b;
  Type type;
  RoundingMode mode;
  Value magnitude;
  /// Where the mode rounds away from zero; null unless it is upward or downward.
  Value outward;
};

} // namespace

Value floatOperand(SPIRVBuilder &b, unsigned index) {
  Value value = b.operands[index];
  return getElementTypeOrSelf(value).isBF16() ? b.convertFloat(value, b.rewriter.getF32Type())
                                              : value;
}

Value roundResult(SPIRVBuilder &b, Value value) {
  Type format = getElementTypeOrSelf(b.op->getResult(0));
  if (getElementTypeOrSelf(value) == format)
    return value;
  Value bits = b.bitcast(value, b.intType(value.getType(), 32));
  return b.convertFloat(roundToFormat(b, bits, format, RoundingMode::to_nearest_even),
                        getElementTypeOrSelf(b.resultType()));
}

Value roundToFormat(SPIRVBuilder &b, Value bits, Type format, RoundingMode mode) {
  Rounder rounder(b, bits, mode);
  Value magnitude = format.isF16() ? rounder.toHalf() : rounder.toBFloat();
  return b.bitcast(b.apply<Or>({magnitude, b.apply<And>(bits, signBit)}), f32Like(b, bits));
}

Value encodeFormat(SPIRVBuilder &b, Value value, Type format) {
  Value bits = b.bitcast(value, b.intType(value.getType(), 32));
  Value high = b.apply<ShiftRight>(bits, 16);
  if (format.isBF16())
    return high;

  Value magnitude = b.apply<And>(bits, signBit - 1);
  Value normal = b.apply<ShiftRight>(b.apply<spirv::ISubOp>(magnitude, halfRebias), halfSpareBits);
  Value special = b.apply<And>(b.apply<ShiftRight>(magnitude, halfSpareBits), halfSignBit - 1);
  Value significand = b.apply<Or>(b.apply<And>(bits, implicitBit - 1), implicitBit);
  Value count = b.applyExtended<spirv::GLUMinOp, spirv::CLUMinOp>(
      {bitsBelowHalfLeast(b, magnitude), b.intConstant(bits.getType(), 31)});
  Value subnormal = b.apply<ShiftRight>({significand, count});

  Value finite =
      b.select(b.test<spirv::ULessThanOp>(magnitude, halfLeastNormal), subnormal, normal);
  Value result = b.select(b.test<spirv::ULessThanOp>(magnitude, infinity), finite, special);
  return b.apply<Or>({result, b.apply<And>(high, halfSignBit)});
}

Value decodeFormat(SPIRVBuilder &b, Value bits, Type format) {
  Type floats = f32Like(b, bits);
  Value high = b.apply<ShiftLeft>(bits, 16);
  if (format.isBF16())
    return b.bitcast(high, floats);

  Value magnitude = b.apply<And>(bits, halfSignBit - 1);
  Value aligned = b.apply<ShiftLeft>(magnitude, halfSpareBits);
  Value normal = b.apply<spirv::IAddOp>(aligned, halfRebias);
  Value special = b.apply<Or>(aligned, infinity);
  // A subnormal counts steps of 2^-24. The product is exact, and normal in f32.
  Value steps = b.emit<spirv::ConvertUToFOp>(floats, magnitude);
  Value subnormal =
      b.bitcast(b.apply<spirv::FMulOp>({steps, b.floatConstant(floats, 0x1p-24)}), bits.getType());

  Value finite =
      b.select(b.test<spirv::ULessThanOp>(magnitude, halfImplicitBit), subnormal, normal);
  Value result = b.select(b.test<spirv::ULessThanOp>(magnitude, halfInfinity), finite, special);
  return b.bitcast(b.apply<Or>({result, b.apply<And>(high, signBit)}), floats);
}

} // namespace lockstep::arith_to_spirv
