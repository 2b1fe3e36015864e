// Conversions between integers and floats of any width, and bit casts.

#include "lowerings/arith_to_spirv/NarrowFloats.h"
#include "lowerings/arith_to_spirv/Rules.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

using arith::RoundingMode;
using enum Sign;

//===----------------------------------------------------------------------===//
// Integer to integer
//===----------------------------------------------------------------------===//

/// Extends or truncates, whichever the widths call for.
template <Sign sign>
LogicalResult lowerIntegerCast(SPIRVBuilder &b) {
  Value value = b.operands[0];
  Type type = b.resultType();
  if (isBool(value.getType())) {
    value = b.boolToNumber(value, type, 1);
    return b.replace(sign == Signed ? b.apply<spirv::SNegateOp>(value) : value);
  }
  if (b.operandWidth() < b.sourceWidth(b.op->getResult(0).getType()))
    value = b.extendOperand(0, sign);
  return b.replace(b.resize(value, type, sign));
}

/// Takes a bool to -1 with one select. `index_cast` negates afterwards, since downstream tests
/// match the select of 1 that MLIR's pass emits for it.
LogicalResult lowerExtSI(SPIRVBuilder &b) {
  if (isBool(b.operands[0].getType()))
    return b.replace(b.boolToNumber(b.operands[0], b.resultType(), -1));
  return lowerIntegerCast<Signed>(b);
}

/// Clears the spare bits of an emulated result, for the sake of other dialects' lowerings.
LogicalResult lowerTruncI(SPIRVBuilder &b) {
  Value value = b.operands[0];
  Type type = b.resultType();
  if (!isBool(type))
    return b.replace(b.extend(b.resize(value, type, Signed),
                              b.sourceWidth(b.op->getResult(0).getType()), Unsigned));
  // The same sequence as MLIR's pass emits, which downstream tests match.
  Value one = b.intConstant(value.getType(), 1);
  Value isOdd = b.test<spirv::IEqualOp>({b.apply<spirv::BitwiseAndOp>({value, one}), one});
  return b.replace(b.boolToNumber(isOdd, type, 1));
}

//===----------------------------------------------------------------------===//
// Between integers and floats
//===----------------------------------------------------------------------===//

/// Makes an unsigned integer of `width` bits exact in f32 without changing how it rounds to bf16:
/// its lowest bits are folded into one sticky bit, well below the 8 bits that bf16 keeps.
Value foldLowBits(SPIRVBuilder &b, Value value, unsigned width) {
  constexpr unsigned f32Digits = 24;
  constexpr unsigned keptDigits = 10;
  for (unsigned digits = f32Digits; digits < width; digits += f32Digits - keptDigits) {
    int64_t low = llvm::maxUIntN(digits - keptDigits);
    Value sticky = b.apply<spirv::IAddOp>(b.apply<spirv::BitwiseAndOp>(value, low), low);
    Value folded = b.apply<spirv::BitwiseAndOp>(b.apply<spirv::BitwiseOrOp>({value, sticky}), ~low);
    value = b.select(b.test<spirv::UGreaterThanOp>(value, llvm::maxUIntN(digits)), folded, value);
  }
  return value;
}

template <Sign sign>
LogicalResult lowerIntegerToFloat(SPIRVBuilder &b) {
  Type type = b.resultType();
  if (isBool(b.operands[0].getType()))
    return b.replace(b.boolToNumber(b.operands[0], type, sign == Signed ? -1 : 1));
  Value value = b.extendOperand(0, sign);
  // An emulated f16 is rounded only once: an integer that f32 cannot hold overflows it anyway.
  if (!getElementTypeOrSelf(b.op->getResult(0)).isBF16())
    return b.replace(roundResult(b, b.emit(b.target, type, value)));

  Value magnitude =
      sign == Signed ? b.applyExtended<spirv::GLSAbsOp, spirv::CLSAbsOp>(value) : value;
  Value result = b.emit<spirv::ConvertUToFOp>(withElementType(type, b.rewriter.getF32Type()),
                                              foldLowBits(b, magnitude, b.operandWidth()));
  if (sign == Signed) {
    Value negated = b.apply<spirv::FNegateOp>(result);
    result = b.select(b.test<spirv::SLessThanOp>(value, 0), negated, result);
  }
  return b.replace(roundResult(b, result));
}

/// Converts 0 in place of NaN or a value out of range. For those arith gives poison, which a
/// program may drop, but SPIR-V's behaviour is undefined.
template <Sign sign>
LogicalResult lowerFloatToInteger(SPIRVBuilder &b) {
  Value value = floatOperand(b, 0);
  Type floats = value.getType();
  Type integers = isBool(b.resultType()) ? b.intType(floats, 32) : b.resultType();
  auto bound = [&](const APInt &integer, llvm::RoundingMode outward) {
    APFloat result(cast<FloatType>(getElementTypeOrSelf(floats)).getFloatSemantics());
    result.convertFromAPInt(integer, /*IsSigned=*/true, outward);
    return b.floatConstant(floats, result);
  };
  APInt limit = APInt::getOneBitSet(128, elementWidth(integers) - (sign == Signed));
  APInt least = sign == Signed ? -limit : APInt::getZero(128);
  Value fits = b.apply<spirv::LogicalAndOp>(
      {b.test<spirv::FOrdGreaterThanOp>({value, bound(least - 1, APFloat::rmTowardNegative)}),
       b.test<spirv::FOrdLessThanOp>({value, bound(limit, APFloat::rmTowardPositive)})});
  Value result = b.emit(b.target, integers, b.select(fits, value, b.floatConstant(floats, 0)));
  return b.replace(b.resize(result, b.resultType(), sign));
}

//===----------------------------------------------------------------------===//
// Float to float
//===----------------------------------------------------------------------===//

LogicalResult lowerExtF(SPIRVBuilder &b) {
  return b.replace(b.convertFloat(b.operands[0], getElementTypeOrSelf(b.resultType())));
}

std::optional<spirv::FPRoundingMode> decorationFor(RoundingMode mode) {
  switch (mode) {
  case RoundingMode::to_nearest_even:
    return spirv::FPRoundingMode::RTE;
  case RoundingMode::downward:
    return spirv::FPRoundingMode::RTN;
  case RoundingMode::upward:
    return spirv::FPRoundingMode::RTP;
  case RoundingMode::toward_zero:
    return spirv::FPRoundingMode::RTZ;
  case RoundingMode::to_nearest_away:
    return std::nullopt;
  }
  llvm_unreachable("unknown rounding mode");
}

/// An f64 rounded toward zero to f32, whichever neighbour the device's conversion picks.
struct Truncation {
  Truncation(SPIRVBuilder &b, Value value) {
    Value narrow = b.convertFloat(value, b.rewriter.getF32Type());
    Value back = b.convertFloat(narrow, b.rewriter.getF64Type());
    bits = b.bitcast(narrow, b.intType(value.getType(), 32));
    isNegative = b.test<spirv::SLessThanOp>(bits, 0);
    isInexact = b.test<spirv::FOrdNotEqualOp>({back, value});
    Value isTooLarge = b.select(isNegative, b.test<spirv::FOrdLessThanOp>({back, value}),
                                b.test<spirv::FOrdGreaterThanOp>({back, value}));
    bits = b.select(isTooLarge, b.apply<spirv::ISubOp>(bits, 1), bits);
  }

  Value bits;
  Value isNegative;
  Value isInexact;
};

/// Rounds an f64 to f32 in a directed mode.
Value roundToF32(SPIRVBuilder &b, Value value, RoundingMode mode) {
  auto [bits, isNegative, isInexact] = Truncation(b, value);
  if (mode != RoundingMode::toward_zero) {
    Value outward =
        mode == RoundingMode::downward ? isNegative : b.apply<spirv::LogicalNotOp>(isNegative);
    Value steps = b.apply<spirv::LogicalAndOp>({isInexact, outward});
    bits = b.select(steps, b.apply<spirv::IAddOp>(bits, 1), bits);
  }
  return b.bitcast(bits, b.resultType());
}

/// Returns the bits of an f32 that rounds to f16 and bf16 as the f32 or f64 `value` does. An
/// inexact one is made odd, so that it never looks like a tie.
Value bitsToRound(SPIRVBuilder &b, Value value) {
  if (elementWidth(value.getType()) == 32)
    return b.bitcast(value, b.intType(value.getType(), 32));
  Truncation truncation(b, value);
  return b.select(truncation.isInexact, b.apply<spirv::BitwiseOrOp>(truncation.bits, 1),
                  truncation.bits);
}

LogicalResult lowerTruncF(SPIRVBuilder &b) {
  Value value = b.operands[0];
  Type format = getElementTypeOrSelf(b.op->getResult(0));
  Type element = getElementTypeOrSelf(b.resultType());
  std::optional<RoundingMode> requested = cast<arith::TruncFOp>(b.op).getRoundingmode();
  RoundingMode mode = requested.value_or(RoundingMode::to_nearest_even);

  if (format == element) {
    // A shader may give a rounding mode only to a conversion that feeds a 16-bit store.
    std::optional<spirv::FPRoundingMode> decoration = decorationFor(mode);
    if (requested && decoration && !b.environment().allows(spirv::Capability::Shader)) {
      NamedAttribute attribute("fp_rounding_mode",
                               spirv::FPRoundingModeAttr::get(format.getContext(), *decoration));
      return b.replace(b.emit("spirv.FConvert", b.resultType(), value, attribute));
    }
    if (!requested || (format.isF32() && mode == RoundingMode::to_nearest_even))
      return b.replace(b.convertFloat(value, element));
  }
  if (!format.isF32())
    return b.replace(
        b.convertFloat(roundToFormat(b, bitsToRound(b, value), format, mode), element));
  if (mode == RoundingMode::to_nearest_away)
    return b.decline("SPIR-V cannot round to f32 with ties away from zero");
  return b.replace(roundToF32(b, value, mode));
}

//===----------------------------------------------------------------------===//
// Bit casts
//===----------------------------------------------------------------------===//

/// Casts between native 16-bit floats and the i32s that emulate i16s. Each lane goes through a
/// vector of two floats, which has the size of an i32.
Value bitcastThroughPairs(SPIRVBuilder &b, Value value, Type type) {
  auto lane = [&](Value vector, int32_t index) -> Value {
    return spirv::CompositeExtractOp::create(b.rewriter, b.loc, vector, ArrayRef(index));
  };
  if (auto vector = dyn_cast<VectorType>(type)) {
    SmallVector<Value> lanes;
    for (int32_t index = 0; index < vector.getNumElements(); ++index)
      lanes.push_back(bitcastThroughPairs(b, lane(value, index), vector.getElementType()));
    return b.emit<spirv::CompositeConstructOp>(type, lanes);
  }
  if (isa<FloatType>(type))
    return lane(b.bitcast(value, VectorType::get(2, type)), 0);
  Type pair = VectorType::get(2, value.getType());
  return b.bitcast(b.emit<spirv::CompositeConstructOp>(pair, {value, value}), type);
}

/// Moves the low bits of an integer or native float into another such type.
Value moveBits(SPIRVBuilder &b, Value value, Type type) {
  if (elementWidth(value.getType()) == elementWidth(type))
    return b.bitcast(value, type);
  if (getElementTypeOrSelf(value).isInteger() && getElementTypeOrSelf(type).isInteger())
    return b.resize(value, type, Unsigned);
  return bitcastThroughPairs(b, value, type);
}

LogicalResult lowerBitcast(SPIRVBuilder &b) {
  Attribute constant;
  if (matchPattern(b.op->getOperand(0), m_Constant(&constant)))
    return replaceByConstant(b, constant);

  Value value = b.operands[0];
  Type type = b.resultType();
  Type from = getElementTypeOrSelf(b.op->getOperand(0));
  Type to = getElementTypeOrSelf(b.op->getResult(0));
  if (from == to)
    return b.replace(value);
  auto isEmulatedFloat = [](Type source, Type converted) {
    return getElementTypeOrSelf(converted).isF32() && !source.isF32();
  };
  if (isEmulatedFloat(from, value.getType()))
    value = encodeFormat(b, value, from);
  if (isEmulatedFloat(to, type))
    return b.replace(decodeFormat(b, moveBits(b, value, b.intType(type, 32)), to));
  return b.replace(moveBits(b, value, type));
}

constexpr SPIRVRule rules[] = {
    {"arith.extsi", lowerExtSI},
    {"arith.extui", lowerIntegerCast<Unsigned>},
    {"arith.trunci", lowerTruncI},
    {"arith.index_cast", lowerIntegerCast<Signed>},
    {"arith.index_castui", lowerIntegerCast<Unsigned>},
    {"arith.sitofp", lowerIntegerToFloat<Signed>, "spirv.ConvertSToF"},
    {"arith.uitofp", lowerIntegerToFloat<Unsigned>, "spirv.ConvertUToF"},
    {"arith.fptosi", lowerFloatToInteger<Signed>, "spirv.ConvertFToS"},
    {"arith.fptoui", lowerFloatToInteger<Unsigned>, "spirv.ConvertFToU"},
    {"arith.extf", lowerExtF},
    {"arith.truncf", lowerTruncF},
    {"arith.bitcast", lowerBitcast},
};

} // namespace

Rules castRules() { return rules; }

} // namespace lockstep::arith_to_spirv
