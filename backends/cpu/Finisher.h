// Takes programs from any dialects to LLVM's.
#pragma once

#include "backends/Backend.h"

namespace lockstep {

/// Runs only the passes that find something to lower when their turn comes. Their pipeline, up to
/// one that fails, goes to `used` unless that is null.
std::optional<CompileFailure> finishToLLVM(mlir::OwningOpRef<mlir::ModuleOp> &module,
                                           const Signature &signature, Compiler &compiler,
                                           std::string *used = nullptr);

} // namespace lockstep
