// Inputs for sparse arguments.
#pragma once

#include "fuzz/EdgeValues.h"
#include "reference/sparse/Packed.h"

namespace lockstep {

/// The most entries that `drawSparse` stores: all, unless the tensor is large.
size_t maxDrawnEntries(const sparse::Format &format);

/// Fills `to` with a value of the packed `type`. The tensor is empty or full, or its rows have
/// lengths of 0, 1, near a power of two, or any; some store zeros.
void drawSparse(const sparse::Format &format, mlir::TupleType type, const Layout &layout,
                Choices &choices, llvm::function_ref<void(const Run &, Element *)> drawValues,
                llvm::MutableArrayRef<Element> to);

} // namespace lockstep
