// How soon campaigns find the faults that the test plugin plants.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace lockstep::bench {

/// Prints a row for each fault of the catalogue. A campaign ends at its first finding that is
/// blamed on the plugin, or after `seconds`. Unless it is empty, `only` names a fault or a
/// lowering.
void timePlantedFaults(uint64_t seed, unsigned seconds, llvm::StringRef only);

} // namespace lockstep::bench
