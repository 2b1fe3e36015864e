// At -O0, LLVM has a fast instruction selector for common scalar instructions. Any other
// instruction sends the rest of its block through one that is many times slower.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace lockstep {

/// Rewrites what it can of `module` into instructions that the fast selector has.
void prepareForFastSelection(llvm::Module &module);

} // namespace lockstep
