// The compute shader around some kernels.
#pragma once

#include "backends/vulkan/Kernel.h"

namespace lockstep {

/// All that `features` offers, as a target environment.
mlir::spirv::TargetEnvAttr targetOf(const DeviceFeatures &features, mlir::MLIRContext *context);

/// The binary of a shader that runs, on each row, the kernel whose position the buffer's header
/// gives. It has `SignedZeroInfNanPreserve` where the device does, and is not validated yet.
llvm::Expected<Binary> assembleShader(llvm::ArrayRef<const Kernel *> kernels,
                                      const DeviceFeatures &features);

} // namespace lockstep
