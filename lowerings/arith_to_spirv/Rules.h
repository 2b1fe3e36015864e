// The rules of the arith to SPIR-V conversion, by op family.
#pragma once

#include "lowerings/arith_to_spirv/SPIRVBuilder.h"

namespace lockstep::arith_to_spirv {

using SPIRVRule = Rule<SPIRVBuilder>;
using Rules = llvm::ArrayRef<SPIRVRule>;

Rules castRules();
Rules compareRules();
Rules constantRules();
Rules floatRules();
Rules integerRules();

/// Replaces the op by a constant of its result type that has the bits of `value`.
mlir::LogicalResult replaceByConstant(SPIRVBuilder &b, mlir::Attribute value);

} // namespace lockstep::arith_to_spirv
