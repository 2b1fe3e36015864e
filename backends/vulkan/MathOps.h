// The math and index dialects in a shader.
#pragma once

#include "mlir/Transforms/DialectConversion.h"

namespace lockstep {

/// Replaces the math ops under `root` that GLSL has by `spirv.GL` ops of 32 bits, with arith ops
/// around them for other widths and for the cases that GLSL leaves open. Plain index arithmetic
/// becomes arith. Other ops stay. `types` gives the SPIR-V type that holds a scalar or a vector.
void expandMath(mlir::Operation *root, const mlir::TypeConverter &types);

} // namespace lockstep
