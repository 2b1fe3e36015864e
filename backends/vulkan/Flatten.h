// Reduces a function to scalar ops, accesses to the buffer and SPIR-V's control flow.
#pragma once

#include "backends/vulkan/Buffer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"

namespace lockstep {

/// Rewrites `function` without calls, scf, math or tensors, and erases everything else in its
/// module that is not SPIR-V. Shapes follow from `signature`. The function gets two more arguments,
/// as `buildKernel` describes; if it had tensors among its arguments or results, it keeps no
/// others.
llvm::Expected<BufferPlan> flatten(mlir::func::FuncOp function, const Signature &signature,
                                   mlir::spirv::TargetEnvAttr target);

} // namespace lockstep
