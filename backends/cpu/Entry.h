// The function through which the host calls JIT code.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace llvm {
class Function;
} // namespace llvm

namespace lockstep {

/// Reads arguments from 64-bit words and writes results to zeroed ones. Each scalar or pointer
/// starts a word, in the order in which they lie in vectors, arrays and structs.
using EntryPoint = void (*)(const uint64_t *arguments, uint64_t *results);

struct Entry {
  llvm::Function *function;
  size_t argumentWords = 0;
  size_t resultWords = 0;
};

/// Adds an `EntryPoint` around `callee`. The callee's body moves into it if nothing else calls it,
/// so that no calling convention for odd vectors and structs comes into play, and the fast
/// instruction selector can do the rest.
Entry addEntry(llvm::Function *callee);

} // namespace lockstep
