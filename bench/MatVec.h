// The speed of the code that a vectorizer makes.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace lockstep::bench {

/// The CPU seconds of one f32 CSR matrix-vector product with a million entries, `perRow` to a row,
/// under `mlir-runner -O3`. `sparsifier` is a pipeline with options, such as `sparsifier=vl=8`.
double timeMatVec(llvm::StringRef sparsifier, unsigned perRow);

} // namespace lockstep::bench
