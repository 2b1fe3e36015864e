// Calling JIT code with the reference's values.
#pragma once

#include "backends/Backend.h"
#include "backends/cpu/Entry.h"

namespace lockstep {

/// The words that values of these types take at an `EntryPoint`. A tensor is a memref descriptor.
size_t wordsFor(mlir::TypeRange types, const Layout &layout);

/// Calls `entry` on each row.
llvm::Expected<Rows> callOnRows(EntryPoint entry, const Signature &signature, const Rows &inputs);

/// The `malloc` of JIT code, whose memory lives until the end of one call. It starts as a fixed
/// pattern, so that a read of uninitialized memory gives the same wrong value each time.
void *allocateForCall(size_t size);

} // namespace lockstep
