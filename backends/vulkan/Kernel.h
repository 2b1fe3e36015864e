// The compute shader around a function.
#pragma once

#include "backends/Backend.h"
#include "backends/vulkan/Device.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace lockstep {

/// Each invocation handles one row, so the rows are padded to a multiple of this.
constexpr unsigned workgroupSize = 32;

/// All that `features` offers, as a target environment.
mlir::spirv::TargetEnvAttr targetOf(const DeviceFeatures &features, mlir::MLIRContext *context);

/// Builds a SPIR-V module whose `main` reads a row of 64-bit words, runs `function` and writes its
/// results likewise. The function and its siblings, which must hold only SPIR-V ops, are moved into
/// it. Float arithmetic gets `NoContraction`, and the entry point `SignedZeroInfNanPreserve` where
/// the device has it.
llvm::Expected<mlir::OwningOpRef<mlir::spirv::ModuleOp>>
buildKernel(mlir::FunctionOpInterface function, const Signature &signature,
            const DeviceFeatures &features);

} // namespace lockstep
