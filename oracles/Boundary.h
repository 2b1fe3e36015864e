// Getting values in and out of lowered code without guessing how a pass represents them.
#pragma once

#include "reference/Layout.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lockstep {

/// Whether `lowered` holds an argument or a result of `source` in a type of another width, as it
/// does when the target lacks i8 or f16.
bool changesWidths(mlir::FunctionOpInterface source, mlir::FunctionOpInterface lowered,
                   const Layout &layout);

/// Makes a `func.func` take and return 32- and 64-bit words in place of narrower scalars and
/// vectors. It builds the narrow values with `arith` casts, which the pass under test then lowers
/// by its own convention. Returns whether anything changed.
bool wrapInWords(mlir::FunctionOpInterface function);

/// Whether each word of `row` holds a value of its type in `narrow`.
bool fitsRuns(llvm::ArrayRef<Element> row, llvm::ArrayRef<Run> narrow);

/// Rewrites a row of narrow values as the same values in words, or back.
void convertRow(llvm::MutableArrayRef<Element> row, llvm::ArrayRef<Run> source,
                llvm::ArrayRef<Run> target);

} // namespace lockstep
