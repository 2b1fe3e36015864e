// Conversions between element types. LLVM has no 8-bit floats, so theirs work on bit patterns.

#include "lowerings/tosa_to_linalg/Numerics.h"

#include <cmath>

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using IntPredicate = ScalarBuilder::IntPredicate;

// Fields of f32.
constexpr int fractionWidth = 23;
constexpr int64_t exponentBias = 127;
constexpr int64_t infinity = 0x7f800000;

// Fields of both 8-bit floats. With every bit of the magnitude set, both are NaN.
constexpr int byteSign = 0x80;
constexpr int byteMagnitude = 0x7f;
constexpr int signDistance = 24;

/// What tells f8E4M3FN and f8E5M2 apart.
struct ByteFormat {
  explicit ByteFormat(Type type)
      : hasInfinity(isa<Float8E5M2Type>(type)), fraction(hasInfinity ? 2 : 3),
        bias(hasInfinity ? 15 : 7) {}

  /// The least magnitude that is not finite. Overflow gives it.
  int overflow() const { return hasInfinity ? 0x7c : byteMagnitude; }
  /// How many more fraction bits f32 has.
  int spareBits() const { return fractionWidth - fraction; }
  /// The difference between the exponent biases, in f32's exponent field.
  int64_t rebias() const { return (exponentBias - bias) << fractionWidth; }
  double leastSubnormal() const { return std::ldexp(1.0, 1 - bias - fraction); }

  bool hasInfinity;
  int fraction;
  int bias;
};

Value bitcast(ScalarBuilder &b, Value value, Type type) {
  return b.emit<arith::BitcastOp>(type, value);
}

Value decodeByte(ScalarBuilder &b, Value value) {
  ByteFormat format(value.getType());
  Value bits = b.resize(bitcast(b, value, b.rewriter.getI8Type()), b.i32(), /*isUnsigned=*/true);
  Value magnitude = b.bitAnd(bits, byteMagnitude);
  Value aligned = b.shiftLeft(magnitude, format.spareBits());
  Value steps = b.emit<arith::SIToFPOp>(b.f32(), magnitude);
  Value subnormal = bitcast(b, b.mulf(steps, b.real(format.leastSubnormal())), b.i32());

  Value isSubnormal = b.compare(IntPredicate::ult, magnitude, 1 << format.fraction);
  Value finite = b.select(isSubnormal, subnormal, b.add(aligned, format.rebias()));
  Value isFinite = b.compare(IntPredicate::ult, magnitude, format.overflow());
  Value result = b.select(isFinite, finite, b.bitOr(aligned, infinity));
  Value sign = b.shiftLeft(b.bitAnd(bits, byteSign), signDistance);
  return bitcast(b, b.bitOr(result, sign), b.f32());
}

/// Rounds an f32 to nearest even, without saturating.
Value encodeByte(ScalarBuilder &b, Value value, Type type) {
  ByteFormat format(type);
  Value bits = bitcast(b, value, b.i32());
  Value magnitude = b.bitAnd(bits, INT32_MAX);

  // A carry out of the fraction raises the exponent.
  Value isOdd = b.bitAnd(b.shiftRight(magnitude, format.spareBits()), 1);
  int64_t belowHalf = (int64_t{1} << (format.spareBits() - 1)) - 1;
  Value biased = b.add(b.add(magnitude, belowHalf - format.rebias()), isOdd);
  Value normal =
      b.binary<arith::MinUIOp>(b.shiftRight(biased, format.spareBits()), format.overflow());

  int64_t leastNormal = format.rebias() + (1 << fractionWidth);
  Value small = bitcast(b, b.binary<arith::MinUIOp>(magnitude, leastNormal), b.f32());
  Value steps = b.apply("math.roundeven", b.mulf(small, b.real(1 / format.leastSubnormal())));
  Value subnormal = b.emit<arith::FPToSIOp>(b.i32(), steps);

  Value result = b.select(b.compare(IntPredicate::ult, magnitude, leastNormal), subnormal, normal);
  result = b.bitOr(result, b.bitAnd(b.shiftRight(bits, signDistance), byteSign));
  Value nan = b.integer(b.i32(), byteMagnitude);
  result = b.select(b.isNaN(value), nan, result);
  return bitcast(b, b.resize(result, b.rewriter.getI8Type()), type);
}

/// Rounds an f32 to the float `type`.
Value narrow(ScalarBuilder &b, Value value, Type type) {
  if (type.isF32())
    return value;
  return type.isFloat(8) ? encodeByte(b, value, type) : b.emit<arith::TruncFOp>(type, value);
}

/// Rounds an f32 to nearest even and saturates.
Value floatToInt(ScalarBuilder &b, Value value, Type type) {
  // The ends of the range that a float can hold exactly.
  unsigned width = elementWidth(type);
  auto limit = static_cast<float>(uint64_t{1} << (width - 1));
  float highest = std::floor(std::nextafter(limit, 0.0F));

  Value rounded = b.apply("math.roundeven", value);
  Value clamped = b.apply<arith::MaxNumFOp>({rounded, b.real(-limit)});
  clamped = b.apply<arith::MinNumFOp>({clamped, b.real(highest)});
  Value result = b.resize(b.emit<arith::FPToSIOp>(width > 32 ? type : b.i32(), clamped), type);
  if (width <= fractionWidth + 1)
    return result;
  Value overflows = b.compare(ScalarBuilder::FloatPredicate::OGE, rounded, b.real(limit));
  return b.select(overflows, b.integer(type, llvm::maxIntN(width)), result);
}

Value intToFloat(ScalarBuilder &b, Value value, Type type) {
  if (value.getType() == b.i32() && type.isBF16()) {
    // Rounding to f32 first could make a false tie. So where f32 is inexact, round to an odd
    // multiple of 256 instead, which it holds.
    Value sticky = b.add(b.bitAnd(value, 255), 255);
    Value odd = b.bitAnd(b.bitOr(value, sticky), -256);
    value = b.select(b.compare(IntPredicate::ult, b.add(value, 1 << 24), 1 << 25), value, odd);
  }
  return narrow(b, b.emit<arith::SIToFPOp>(b.f32(), value), type);
}

} // namespace

Type workingType(Type type) { return type.isFloat() ? Float32Type::get(type.getContext()) : type; }

Value widen(ScalarBuilder &b, Value value) {
  Type type = value.getType();
  if (type == workingType(type))
    return value;
  return type.isFloat(8) ? decodeByte(b, value) : b.emit<arith::ExtFOp>(b.f32(), value);
}

Value convert(ScalarBuilder &b, Value value, Type type) {
  Type source = value.getType();
  if (source == type)
    return value;
  if (source.isFloat()) {
    value = widen(b, value);
    if (type.isInteger(1))
      return b.compare(ScalarBuilder::FloatPredicate::UNE, value, b.real(0));
    return type.isFloat() ? narrow(b, value, type) : floatToInt(b, value, type);
  }
  if (type.isInteger(1))
    return b.compare(IntPredicate::ne, value, 0);
  if (source.isInteger(1))
    value = b.resize(value, type.isFloat() ? b.i32() : type, /*isUnsigned=*/true);
  return type.isFloat() ? intToFloat(b, value, type) : b.resize(value, type);
}

} // namespace lockstep::tosa_to_linalg
