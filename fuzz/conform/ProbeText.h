// Probes as text. Any release of MLIR can be given that, and a file shows it.
#pragma once

#include "fuzz/conform/Probes.h"

namespace lockstep::conform {

/// A function or a graph called `name`, and a variable whose name starts so if it needs one. It is
/// in the custom syntax, since MLIR takes any `spirv` op that it does not know in the generic one.
std::string textOf(const Probe &probe, llvm::StringRef name);

/// For people, such as `(i8, i8) -> i8`; with the ranks if those are the point.
std::string describe(const Probe &probe);

} // namespace lockstep::conform
