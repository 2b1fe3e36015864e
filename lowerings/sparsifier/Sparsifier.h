// MLIR's `sparsifier` pipeline and its `sparsification-and-bufferization` pass, taken apart, so
// that each step can be blamed and the vectorizer can be exchanged.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace lockstep {

/// The list of passes that does what `name` does with these options. `name` is one of those two or,
/// for Lockstep's vectorizer in place of MLIR's, one of them after `lockstep-`. Gives nothing for
/// any other name, for malformed options, and for those that generate GPU code or only analyze.
std::optional<std::string> expandSparsifier(llvm::StringRef name, llvm::StringRef options);

/// Registers the two `lockstep-` pipelines, and as passes the two steps that MLIR has no name for.
void registerSparsifier();

} // namespace lockstep
