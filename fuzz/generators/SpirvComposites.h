// SPIR-V ops whose types do not fit a table: composites, matrices, packed values and memory.
#pragma once

#include "fuzz/generators/Elementwise.h"

namespace lockstep {

/// Tries to add one such op, or a few that belong together. GLSL's are left out unless `isShader`.
void addSpirvComposite(FunctionBuilder &function, const Palette &palette, bool isShader);

/// A variable of the function, or a private one of the module, that holds `initial`.
mlir::Value addSpirvVariable(FunctionBuilder &function, mlir::Value initial);

} // namespace lockstep
