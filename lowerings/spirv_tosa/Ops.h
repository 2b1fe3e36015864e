// The `spirv.Tosa` ops, which MLIR 22's `spirv` dialect lacks. Their classes are heavy to compile,
// so no header declares them: other code knows the ops by name.
#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace lockstep {

/// Adds the ops to the `spirv` dialect whenever that is loaded. An op that it has already stays.
void registerSpirvTosaOps(mlir::DialectRegistry &registry);

} // namespace lockstep
