// The `arith` dialect.
#include "reference/arith/WideFloats.h"
#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"
#include "reference/scalar/Moves.h"

using namespace mlir;
using llvm::RoundingMode;

namespace lockstep {
namespace {

RoundingMode roundingOf(arith::RoundingMode mode) {
  switch (mode) {
  case arith::RoundingMode::to_nearest_even:
    return RoundingMode::NearestTiesToEven;
  case arith::RoundingMode::downward:
    return RoundingMode::TowardNegative;
  case arith::RoundingMode::upward:
    return RoundingMode::TowardPositive;
  case arith::RoundingMode::toward_zero:
    return RoundingMode::TowardZero;
  case arith::RoundingMode::to_nearest_away:
    return RoundingMode::NearestTiesToAway;
  }
  llvm_unreachable("unknown rounding mode");
}

/// `narrow`, unless the op involves f80 or f128.
Semantics anyWidth(Semantics narrow) {
  return [narrow = std::move(narrow)](Decoder &decoder) {
    if (decoder.operandScalar(0).isWideFloat() || decoder.resultScalar().isWideFloat())
      decodeWideFloatOp(decoder);
    else
      narrow(decoder);
  };
}

void compareIntegers(Decoder &decoder) {
  integers::compare(decoder, cast<arith::CmpIOp>(decoder.op).getPredicate());
}

void compareFloats(Decoder &decoder) {
  floats::compare(decoder,
                  floats::relationsOf(uint64_t(cast<arith::CmpFOp>(decoder.op).getPredicate())));
}

/// `scaling_extf` multiplies in the result's format, and `scaling_truncf` divides in the input's.
void scale(Decoder &decoder, bool extends) {
  Scalar factor = decoder.operandScalar(1);
  if (!isa<Float8E8M0FNUType>(factor.type))
    factor = decoder.layout.scalarOf(Float8E8M0FNUType::get(factor.type.getContext()));
  decoder.map([extends, input = floats::mathFor(decoder, decoder.operandScalar(0)),
               given = floats::mathFor(decoder, decoder.operandScalar(1)),
               exponent = floats::mathFor(decoder, factor),
               output = floats::mathFor(decoder, decoder.resultScalar()),
               rounding = decoder.rules.rounding](Machine &, Lane lane) {
    FloatSet x = FloatSet::load(*lane.in(0));
    FloatSet by = given.admit(FloatSet::load(*lane.in(1)));
    // The documentation does not say how a scale that is no power of two is truncated.
    by = exponent.either(exponent.convert(by), exponent.convert(by, RoundingMode::TowardZero));
    FloatSet result = extends ? output.multiply(x, output.round(by))
                              : output.round(input.divide(x, input.round(by)), rounding);
    *lane.out() = result.store();
  });
}

} // namespace

Rules readArithRules(Operation *op) {
  Rules rules;
  if (!op->getPropertiesStorageSize())
    return rules;
  if (auto flags = dyn_cast<arith::ArithFastMathInterface>(op);
      flags && flags.getFastMathFlagsAttr())
    rules.fastMath = FastMath::from(flags.getFastMathFlagsAttr().getValue());
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    rules.noSignedWrap = flags.hasNoSignedWrap();
    rules.noUnsignedWrap = flags.hasNoUnsignedWrap();
  }
  if (auto mode = dyn_cast<arith::ArithRoundingModeInterface>(op);
      mode && mode.getRoundingModeAttr())
    rules.rounding = roundingOf(mode.getRoundingModeAttr().getValue());
  rules.exact = op->getInherentAttr("isExact").value_or(nullptr) != nullptr;
  return rules;
}

void defineArith(OpTable &table) {
  using integers::Division;
  using integers::Extended;
  table.define("arith.", readArithRules,
               {
                   {"constant", moves::constant},
                   {"select", moves::select},
                   {"bitcast", moves::bitcast},

                   {"addi", integers::add},
                   {"subi", integers::subtract},
                   {"muli", integers::multiply},
                   {"divui", division(Division::Unsigned)},
                   {"divsi", division(Division::Signed)},
                   {"ceildivui", division(Division::UnsignedCeil)},
                   {"ceildivsi", division(Division::SignedCeil)},
                   {"floordivsi", division(Division::SignedFloor)},
                   {"remui", division(Division::UnsignedRemainder)},
                   {"remsi", division(Division::SignedRemainder)},
                   {"addui_extended", extended(Extended::Add)},
                   {"mulsi_extended", extended(Extended::SignedMultiply)},
                   {"mului_extended", extended(Extended::UnsignedMultiply)},
                   {"andi", integers::bitwiseAnd},
                   {"ori", integers::bitwiseOr},
                   {"xori", integers::bitwiseXor},
                   {"shli", integers::shiftLeft},
                   {"shrui", integers::shiftRightLogical},
                   {"shrsi", integers::shiftRightArithmetic},
                   {"minsi", binary(integers::signedMin)},
                   {"maxsi", binary(integers::signedMax)},
                   {"minui", binary(integers::unsignedMin)},
                   {"maxui", binary(integers::unsignedMax)},
                   {"cmpi", compareIntegers},
                   {"extsi", integers::signExtend},
                   {"extui", integers::zeroExtend},
                   {"trunci", integers::zeroExtend},
                   {"index_cast", integers::signExtend},
                   {"index_castui", integers::zeroExtend},

                   {"addf", anyWidth(floats::add())},
                   {"subf", anyWidth(floats::subtract())},
                   {"mulf", anyWidth(floats::multiply())},
                   {"divf", anyWidth(floats::divide())},
                   {"remf", anyWidth(floats::remainder())},
                   {"negf", anyWidth(floats::negate())},
                   {"minimumf", anyWidth(floats::minimum(OnNaN::NaN, /*ordersZeros=*/true))},
                   {"maximumf", anyWidth(floats::maximum(OnNaN::NaN, /*ordersZeros=*/true))},
                   {"minnumf", anyWidth(floats::minimum(OnNaN::Other, /*ordersZeros=*/false))},
                   {"maxnumf", anyWidth(floats::maximum(OnNaN::Other, /*ordersZeros=*/false))},
                   {"cmpf", anyWidth(compareFloats)},
                   {"extf", anyWidth(floats::convert)},
                   {"truncf", anyWidth(floats::convert)},
                   {"sitofp", anyWidth(floats::fromInteger(/*isSigned=*/true))},
                   {"uitofp", anyWidth(floats::fromInteger(/*isSigned=*/false))},
                   {"fptosi", anyWidth(floats::toInteger(/*isSigned=*/true))},
                   {"fptoui", anyWidth(floats::toInteger(/*isSigned=*/false))},
                   {"scaling_extf", +[](Decoder &decoder) { scale(decoder, /*extends=*/true); }},
                   {"scaling_truncf", +[](Decoder &decoder) { scale(decoder, /*extends=*/false); }},
               });
}

} // namespace lockstep
