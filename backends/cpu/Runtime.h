// The functions that JIT code may call.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace lockstep {

struct RuntimeSymbol {
  llvm::StringRef name;
  void *address;
};

/// What Lockstep supplies itself. The rest comes from C's libraries and MLIR's runtime library.
llvm::ArrayRef<RuntimeSymbol> runtimeSymbols();

/// Frees the tensors that MLIR's sparse runtime library has made, which live until the end of a
/// call.
void freeSparseTensors();

/// Whether a program may call the outside function `name`. A program is someone's test file, so it
/// gets memory and arithmetic, and no way to reach the system.
bool isCallable(llvm::StringRef name);

} // namespace lockstep
