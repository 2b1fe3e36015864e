// Older releases of MLIR spell some things differently and mean the same.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace lockstep {

/// Our `text` as the release reads it, line for line. `version` is a line such as
/// `LLVM version 21.1.8`; if it names no older release, nothing changes.
std::string respell(std::string text, llvm::StringRef version);

/// That release's `text` as we read it.
std::string respellOutput(std::string text, llvm::StringRef version);

} // namespace lockstep
