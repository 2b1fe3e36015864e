// The rules of the SPIR-V to LLVM conversion, by op family.
#pragma once

#include "lowerings/spirv_to_llvm/LLVMBuilder.h"

namespace lockstep::spirv_to_llvm {

using LLVMRule = Rule<LLVMBuilder>;
using Rules = llvm::ArrayRef<LLVMRule>;

Rules arithmeticRules();
Rules bitRules();
Rules castRules();
Rules compositeRules();
Rules controlFlowRules();
Rules functionRules();
Rules linearAlgebraRules();
Rules logicalRules();
Rules mathRules();
Rules memoryRules();
Rules moduleRules();

/// Replaces the op by the rule's target, with the same operands.
inline mlir::LogicalResult lowerDirectly(LLVMBuilder &b) {
  return b.replace(b.emit(b.target, b.resultType(), b.operands));
}

} // namespace lockstep::spirv_to_llvm
