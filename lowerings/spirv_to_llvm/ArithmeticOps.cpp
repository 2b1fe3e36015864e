// Elementwise integer and float arithmetic.

#include "lowerings/spirv_to_llvm/Rules.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

using LLVM::FCmpPredicate;
using LLVM::ICmpPredicate;

LogicalResult lowerSNegate(LLVMBuilder &b) {
  return b.replace(b.apply<LLVM::SubOp>({b.intConstant(b.resultType(), 0), b.operands[0]}));
}

/// A remainder whose sign differs from the divisor's is one divisor away from the modulus.
LogicalResult lowerSMod(LLVMBuilder &b) {
  Value divisor = b.operands[1];
  Value remainder = b.apply<LLVM::SRemOp>(b.operands);
  Value zero = b.intConstant(b.resultType(), 0);
  Value signs = b.apply<LLVM::XOrOp>({remainder, divisor});
  Value isOff = b.apply<LLVM::AndOp>(
      {b.compare(ICmpPredicate::slt, signs, zero), b.compare(ICmpPredicate::ne, remainder, zero)});
  return b.replace(b.select(isOff, b.apply<LLVM::AddOp>({remainder, divisor}), remainder));
}

/// Corrects the exact remainder as `lowerSMod` does; `x - y * floor(x / y)` would lose digits.
LogicalResult lowerFMod(LLVMBuilder &b) {
  Value divisor = b.operands[1];
  Value remainder = b.apply<LLVM::FRemOp>(b.operands);
  Value zero = b.floatConstant(b.resultType(), 0);
  Value signsDiffer = b.apply<LLVM::XOrOp>({b.compare(FCmpPredicate::olt, remainder, zero),
                                            b.compare(FCmpPredicate::olt, divisor, zero)});
  Value isOff = b.apply<LLVM::AndOp>({signsDiffer, b.compare(FCmpPredicate::one, remainder, zero)});
  return b.replace(b.select(isOff, b.apply<LLVM::FAddOp>({remainder, divisor}), remainder));
}

LogicalResult replaceWithFlag(LLVMBuilder &b, Value low, Value flag) {
  Value high = b.resize(flag, elementWidth(low.getType()), /*isSigned=*/false);
  return b.replace(b.join(b.resultType(), {low, high}));
}

LogicalResult lowerIAddCarry(LLVMBuilder &b) {
  Value sum = b.apply<LLVM::AddOp>(b.operands);
  return replaceWithFlag(b, sum, b.compare(ICmpPredicate::ult, sum, b.operands[0]));
}

LogicalResult lowerISubBorrow(LLVMBuilder &b) {
  Value difference = b.apply<LLVM::SubOp>(b.operands);
  return replaceWithFlag(b, difference,
                         b.compare(ICmpPredicate::ult, b.operands[0], b.operands[1]));
}

template <bool isSigned>
LogicalResult lowerMulExtended(LLVMBuilder &b) {
  unsigned width = elementWidth(b.operands[0].getType());
  Value product = b.apply<LLVM::MulOp>(
      {b.resize(b.operands[0], 2 * width, isSigned), b.resize(b.operands[1], 2 * width, isSigned)});
  Value high = b.apply<LLVM::LShrOp>({product, b.intConstant(product.getType(), width)});
  return b.replace(b.join(b.resultType(),
                          {b.resize(product, width, isSigned), b.resize(high, width, isSigned)}));
}

constexpr LLVMRule rules[] = {
    {"spirv.IAdd", lowerDirectly, "llvm.add"},
    {"spirv.ISub", lowerDirectly, "llvm.sub"},
    {"spirv.IMul", lowerDirectly, "llvm.mul"},
    {"spirv.SDiv", lowerDirectly, "llvm.sdiv"},
    {"spirv.UDiv", lowerDirectly, "llvm.udiv"},
    {"spirv.SRem", lowerDirectly, "llvm.srem"},
    {"spirv.UMod", lowerDirectly, "llvm.urem"},
    {"spirv.SMod", lowerSMod},
    {"spirv.SNegate", lowerSNegate},
    {"spirv.IAddCarry", lowerIAddCarry},
    {"spirv.ISubBorrow", lowerISubBorrow},
    {"spirv.SMulExtended", lowerMulExtended<true>},
    {"spirv.UMulExtended", lowerMulExtended<false>},
    {"spirv.FAdd", lowerDirectly, "llvm.fadd"},
    {"spirv.FSub", lowerDirectly, "llvm.fsub"},
    {"spirv.FMul", lowerDirectly, "llvm.fmul"},
    {"spirv.FDiv", lowerDirectly, "llvm.fdiv"},
    {"spirv.FRem", lowerDirectly, "llvm.frem"},
    {"spirv.FMod", lowerFMod},
    {"spirv.FNegate", lowerDirectly, "llvm.fneg"},
};

} // namespace

Rules arithmeticRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
