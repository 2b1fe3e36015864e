// Steps that both backends take before their own.
#pragma once

#include "backends/Backend.h"
#include "backends/Inspect.h"
#include "backends/Pipeline.h"

namespace lockstep {

/// Gives a `func.func` the types that its body casts its arguments to and its results from, and
/// drops those casts. Does nothing to other functions.
void absorbBoundaryCasts(mlir::FunctionOpInterface function);

/// The elements of a row as 64-bit words, and back. Bits above a scalar's width are ignored.
void toWords(llvm::ArrayRef<Element> row, llvm::ArrayRef<Run> runs, uint64_t *words);
void fromWords(const uint64_t *words, llvm::ArrayRef<Run> runs, Element *row);

} // namespace lockstep
