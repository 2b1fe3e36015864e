// Integer arithmetic, bitwise ops and shifts.

#include "lowerings/arith_to_spirv/NoWrap.h"
#include "lowerings/arith_to_spirv/Rules.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

using enum Sign;

/// Replaces the op by an integer, of which a bool result takes the low bit.
LogicalResult replaceInteger(SPIRVBuilder &b, Value value) {
  return b.replace(b.resize(value, b.resultType(), Unsigned));
}

/// Carries the source op's overflow flags over to the op that gives `result`, where that is right.
Value decorate(SPIRVBuilder &b, Value result) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(b.op);
  if (!flags || !(flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap()) ||
      b.operandWidth() != elementWidth(result.getType()) ||
      !b.environment().allows(spirv::Extension::SPV_KHR_no_integer_wrap_decoration) ||
      !poisonSpoilsFunction(b.op))
    return result;
  if (flags.hasNoSignedWrap())
    result.getDefiningOp()->setAttr("no_signed_wrap", b.rewriter.getUnitAttr());
  if (flags.hasNoUnsignedWrap())
    result.getDefiningOp()->setAttr("no_unsigned_wrap", b.rewriter.getUnitAttr());
  return result;
}

/// For the ops whose low bits do not depend on the garbage above them. `BoolOp` serves for i1.
template <typename BoolOp>
LogicalResult lowerModular(SPIRVBuilder &b) {
  if (isBool(b.resultType()))
    return b.replace(b.apply<BoolOp>(b.operands));
  return b.replace(decorate(b, b.apply(b.target, b.operands)));
}

/// For the ops that read all bits of both operands.
template <Sign lhs, Sign rhs = lhs>
LogicalResult lowerExtending(SPIRVBuilder &b) {
  return replaceInteger(b, b.apply(b.target, {b.extendOperand(0, lhs), b.extendOperand(1, rhs)}));
}

LogicalResult lowerShiftLeft(SPIRVBuilder &b) {
  // Any amount but 0 makes an i1 poison.
  if (isBool(b.resultType()))
    return b.replace(b.operands[0]);
  Value result = b.apply<spirv::ShiftLeftLogicalOp>({b.operands[0], b.extendOperand(1, Unsigned)});
  return b.replace(decorate(b, result));
}

template <Sign sign, typename GLOp, typename CLOp>
LogicalResult lowerMinMax(SPIRVBuilder &b) {
  return replaceInteger(
      b, b.applyExtended<GLOp, CLOp>({b.extendOperand(0, sign), b.extendOperand(1, sign)}));
}

/// Works on magnitudes: SRem is poison for negative operands under Vulkan, and undefined for the
/// least integer and -1 everywhere.
LogicalResult lowerRemSI(SPIRVBuilder &b) {
  Value lhs = b.extendOperand(0, Signed);
  Value rhs = b.extendOperand(1, Signed);
  Value lhsMagnitude = b.applyExtended<spirv::GLSAbsOp, spirv::CLSAbsOp>(lhs);
  Value rhsMagnitude = b.applyExtended<spirv::GLSAbsOp, spirv::CLSAbsOp>(rhs);
  Value magnitude = b.apply<spirv::UModOp>({lhsMagnitude, rhsMagnitude});
  Value isOwnMagnitude = b.test<spirv::IEqualOp>({lhs, lhsMagnitude});
  Value negated = b.apply<spirv::SNegateOp>(magnitude);
  Value result = b.select(isOwnMagnitude, magnitude, negated);
  // The least integer is its own magnitude, although it is negative.
  if (unsigned width = b.operandWidth(); width == elementWidth(lhs.getType()))
    result = b.select(b.test<spirv::IEqualOp>(lhs, llvm::minIntN(width)), negated, result);
  return replaceInteger(b, result);
}

/// Moves the truncated quotient by `step` if it is inexact and the true one lies in that direction.
template <Sign sign, int step>
LogicalResult lowerRoundedDivision(SPIRVBuilder &b) {
  Value lhs = b.extendOperand(0, sign);
  Value rhs = b.extendOperand(1, sign);
  Value quotient = b.apply(b.target, {lhs, rhs});
  Value moves = b.test<spirv::INotEqualOp>({b.apply<spirv::IMulOp>({quotient, rhs}), lhs});
  if (sign == Signed) {
    Value signs = b.apply<spirv::BitwiseXorOp>({lhs, rhs});
    Value liesThatWay = step > 0 ? b.test<spirv::SGreaterThanEqualOp>(signs, 0)
                                 : b.test<spirv::SLessThanOp>(signs, 0);
    moves = b.apply<spirv::LogicalAndOp>({moves, liesThatWay});
  }
  return replaceInteger(b, b.select(moves, b.apply<spirv::IAddOp>(quotient, step), quotient));
}

/// Applies the rule's target, which gives a struct of a low and a high half, and returns those.
std::pair<Value, Value> applyWide(SPIRVBuilder &b, Value lhs, Value rhs) {
  Value halves =
      b.emit(b.target, spirv::StructType::get({lhs.getType(), lhs.getType()}), {lhs, rhs});
  return {spirv::CompositeExtractOp::create(b.rewriter, b.loc, halves, ArrayRef<int32_t>{0}),
          spirv::CompositeExtractOp::create(b.rewriter, b.loc, halves, ArrayRef<int32_t>{1})};
}

LogicalResult lowerAddExtended(SPIRVBuilder &b) {
  Value lhs = b.extendOperand(0, Unsigned);
  Value rhs = b.extendOperand(1, Unsigned);
  if (b.operandWidth() == elementWidth(lhs.getType())) {
    auto [sum, carry] = applyWide(b, lhs, rhs);
    return b.replace({sum, b.test<spirv::IEqualOp>(carry, 1)});
  }
  Value sum = b.apply<spirv::IAddOp>({lhs, rhs});
  return b.replace({b.resize(sum, b.resultType(), Unsigned),
                    b.test<spirv::UGreaterThanOp>(sum, llvm::maxUIntN(b.operandWidth()))});
}

template <Sign sign>
LogicalResult lowerMulExtended(SPIRVBuilder &b) {
  Value lhs = b.extendOperand(0, sign);
  Value rhs = b.extendOperand(1, sign);
  unsigned width = b.operandWidth();
  unsigned spare = elementWidth(lhs.getType()) - width;
  Value low;
  Value high;
  if (spare >= width) {
    low = b.apply<spirv::IMulOp>({lhs, rhs});
    high = b.apply<spirv::ShiftRightLogicalOp>(low, width);
  } else {
    std::tie(low, high) = applyWide(b, lhs, rhs);
    if (spare > 0)
      high = b.apply<spirv::BitwiseOrOp>({b.apply<spirv::ShiftLeftLogicalOp>(high, spare),
                                          b.apply<spirv::ShiftRightLogicalOp>(low, width)});
  }
  return b.replace({b.resize(low, b.resultType(), sign), b.resize(high, b.resultType(), sign)});
}

constexpr SPIRVRule rules[] = {
    {"arith.addi", lowerModular<spirv::LogicalNotEqualOp>, "spirv.IAdd"},
    {"arith.subi", lowerModular<spirv::LogicalNotEqualOp>, "spirv.ISub"},
    {"arith.muli", lowerModular<spirv::LogicalAndOp>, "spirv.IMul"},
    {"arith.andi", lowerModular<spirv::LogicalAndOp>, "spirv.BitwiseAnd"},
    {"arith.ori", lowerModular<spirv::LogicalOrOp>, "spirv.BitwiseOr"},
    {"arith.xori", lowerModular<spirv::LogicalNotEqualOp>, "spirv.BitwiseXor"},
    {"arith.shli", lowerShiftLeft},
    {"arith.shrsi", lowerExtending<Signed, Unsigned>, "spirv.ShiftRightArithmetic"},
    {"arith.shrui", lowerExtending<Unsigned>, "spirv.ShiftRightLogical"},
    {"arith.divsi", lowerExtending<Signed>, "spirv.SDiv"},
    {"arith.divui", lowerExtending<Unsigned>, "spirv.UDiv"},
    {"arith.remui", lowerExtending<Unsigned>, "spirv.UMod"},
    {"arith.remsi", lowerRemSI},
    {"arith.ceildivsi", lowerRoundedDivision<Signed, 1>, "spirv.SDiv"},
    {"arith.ceildivui", lowerRoundedDivision<Unsigned, 1>, "spirv.UDiv"},
    {"arith.floordivsi", lowerRoundedDivision<Signed, -1>, "spirv.SDiv"},
    {"arith.maxsi", lowerMinMax<Signed, spirv::GLSMaxOp, spirv::CLSMaxOp>},
    {"arith.minsi", lowerMinMax<Signed, spirv::GLSMinOp, spirv::CLSMinOp>},
    {"arith.maxui", lowerMinMax<Unsigned, spirv::GLUMaxOp, spirv::CLUMaxOp>},
    {"arith.minui", lowerMinMax<Unsigned, spirv::GLUMinOp, spirv::CLUMinOp>},
    {"arith.addui_extended", lowerAddExtended, "spirv.IAddCarry"},
    {"arith.mulsi_extended", lowerMulExtended<Signed>, "spirv.SMulExtended"},
    {"arith.mului_extended", lowerMulExtended<Unsigned>, "spirv.UMulExtended"},
};

} // namespace

Rules integerRules() { return rules; }

} // namespace lockstep::arith_to_spirv
