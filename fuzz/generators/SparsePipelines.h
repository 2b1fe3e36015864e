// The ways to compile a sparse kernel.
#pragma once

#include "fuzz/Choices.h"

#include <string>

namespace lockstep {

/// A pipeline of MLIR's passes that vectorizes by `vl`. Most stop after the vectorizer, which is
/// quick and leaves the rest to each backend; some are the whole `sparsifier`.
std::string drawSparsePipeline(Choices &choices, unsigned vl, bool mayUseRuntimeLibrary);

} // namespace lockstep
