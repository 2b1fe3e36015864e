// Reductions of a vector to a scalar, shared by `vector` and `llvm`.
#pragma once

#include "reference/Decoder.h"

namespace lockstep::reductions {

/// Folds `vector` in order, from `start` if that is given. `kind` is named as in the `vector`
/// dialect. If floats may be reassociated, their sum or product has no bound.
void reduce(Decoder &decoder, llvm::StringRef kind, mlir::Value vector, mlir::Value start);

} // namespace lockstep::reductions
