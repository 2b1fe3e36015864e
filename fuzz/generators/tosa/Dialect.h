// Makes the `tosa` dialect's own types and attributes, so that no other file needs its headers.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace lockstep::tosagen {

void loadDialects(mlir::MLIRContext *context);

mlir::Type shapeType(mlir::MLIRContext *context, size_t length);

/// The `mode`, `rounding_mode` or `nan_mode` that is spelled so.
mlir::Attribute modeNamed(mlir::MLIRContext *context, llvm::StringRef spelling);

/// Gives `module` a TOSA 1.0 target with the profiles, extensions and level that its ops need.
void attachTarget(mlir::ModuleOp module);

} // namespace lockstep::tosagen
