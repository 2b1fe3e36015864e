// Each command at a usual size and at ten times that.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace lockstep::bench {

/// Prints a row for each command, input and size; only for those whose name contains `only`.
void timeCommands(uint64_t seed, llvm::StringRef only);

} // namespace lockstep::bench
