// The signatures of SPIR-V's elementwise ops.
#pragma once

#include "fuzz/generators/Elementwise.h"

namespace lockstep {

llvm::ArrayRef<OpSignature> spirvCoreOps();
/// GLSL.std.450, which shaders have.
llvm::ArrayRef<OpSignature> spirvShaderOps();
/// OpenCL.std, and the core ops that only kernels have.
llvm::ArrayRef<OpSignature> spirvKernelOps();

} // namespace lockstep
