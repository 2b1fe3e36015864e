// Spares the slow instruction selector all but the first of each kind of instruction.
#pragma once

#include "llvm/ADT/StringSet.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lockstep {

/// Replaces the scalar instructions that LLVM's fast selector lacks by calls of functions that hold
/// one such instruction each. Those named in `loaded` are only declared. Gives the names of the
/// others, which `module` now defines.
std::vector<std::string> outlineSlowInstructions(llvm::Module &module,
                                                 const llvm::StringSet<> &loaded);

} // namespace lockstep
