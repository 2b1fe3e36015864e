// Float arithmetic, minimum and maximum.

#include "lowerings/arith_to_spirv/NarrowFloats.h"
#include "lowerings/arith_to_spirv/Rules.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

/// f32 has more than twice the digits of f16 and bf16, so rounding twice changes no result.
LogicalResult lowerRounded(SPIRVBuilder &b) {
  return b.replace(roundResult(b, b.apply(b.target, {floatOperand(b, 0), floatOperand(b, 1)})));
}

/// Replaces the op by a value that needs no rounding.
LogicalResult replaceExact(SPIRVBuilder &b, Value value) {
  return b.replace(b.convertFloat(value, getElementTypeOrSelf(b.resultType())));
}

LogicalResult lowerNegF(SPIRVBuilder &b) {
  return replaceExact(b, b.apply<spirv::FNegateOp>(floatOperand(b, 0)));
}

Value isZero(SPIRVBuilder &b, Value value) {
  return b.test<spirv::FOrdEqualOp>({value, b.floatConstant(value.getType(), 0)});
}

/// FRem leaves the sign of a zero result open, and is poison for a zero divisor.
LogicalResult lowerRemF(SPIRVBuilder &b) {
  Value lhs = floatOperand(b, 0);
  Value rhs = floatOperand(b, 1);
  Value result = b.apply<spirv::FRemOp>({lhs, rhs});
  if (!b.ignoresSignOfZero()) {
    Value signedZero = b.apply<spirv::FMulOp>({lhs, b.floatConstant(lhs.getType(), 0)});
    result = b.select(isZero(b, result), signedZero, result);
  }
  if (!b.assumesNoNaNs()) {
    Value nan = b.floatConstant(lhs.getType(), std::numeric_limits<double>::quiet_NaN());
    result = b.select(isZero(b, rhs), nan, result);
  }
  // An exact remainder needs no rounding, but Vulkan's is not exact.
  return b.replace(roundResult(b, result));
}

enum class Extreme { Min, Max };

Value applyExtreme(SPIRVBuilder &b, Extreme extreme, Value lhs, Value rhs) {
  return extreme == Extreme::Min ? b.applyExtended<spirv::GLFMinOp, spirv::CLFMinOp>({lhs, rhs})
                                 : b.applyExtended<spirv::GLFMaxOp, spirv::CLFMaxOp>({lhs, rhs});
}

/// Corrects `result` where both operands are zeros. A sum of zeros is -0 only if both are.
Value orderZeros(SPIRVBuilder &b, Extreme extreme, Value lhs, Value rhs, Value result) {
  Value zero = extreme == Extreme::Max ? b.apply<spirv::FAddOp>({lhs, rhs})
                                       : b.apply<spirv::FNegateOp>(b.apply<spirv::FSubOp>(
                                             {b.apply<spirv::FNegateOp>(lhs), rhs}));
  return b.select(b.apply<spirv::LogicalAndOp>({isZero(b, lhs), isZero(b, rhs)}), zero, result);
}

/// GLSL's instructions order the zeros but may return either operand if one is NaN. OpenCL's return
/// the number, and either zero.
template <Extreme extreme, bool propagatesNaN>
LogicalResult lowerMinMax(SPIRVBuilder &b) {
  Value lhs = floatOperand(b, 0);
  Value rhs = floatOperand(b, 1);
  Value result = applyExtreme(b, extreme, lhs, rhs);
  if (propagatesNaN && b.isKernel() && !b.ignoresSignOfZero())
    result = orderZeros(b, extreme, lhs, rhs, result);
  if ((propagatesNaN || !b.isKernel()) && !b.assumesNoNaNs()) {
    Value lhsIsNaN = b.test<spirv::IsNanOp>(lhs);
    Value rhsIsNaN = b.test<spirv::IsNanOp>(rhs);
    result = b.select(lhsIsNaN, propagatesNaN ? lhs : rhs, result);
    result = b.select(rhsIsNaN, propagatesNaN ? rhs : lhs, result);
  }
  return replaceExact(b, result);
}

constexpr SPIRVRule rules[] = {
    {"arith.addf", lowerRounded, "spirv.FAdd"},
    {"arith.subf", lowerRounded, "spirv.FSub"},
    {"arith.mulf", lowerRounded, "spirv.FMul"},
    {"arith.divf", lowerRounded, "spirv.FDiv"},
    {"arith.remf", lowerRemF},
    {"arith.negf", lowerNegF},
    {"arith.minimumf", lowerMinMax<Extreme::Min, true>},
    {"arith.maximumf", lowerMinMax<Extreme::Max, true>},
    {"arith.minnumf", lowerMinMax<Extreme::Min, false>},
    {"arith.maxnumf", lowerMinMax<Extreme::Max, false>},
};

} // namespace

Rules floatRules() { return rules; }

} // namespace lockstep::arith_to_spirv
