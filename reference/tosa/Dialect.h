// Reads the `tosa` dialect's own types and attributes, for the files that lack its headers.
#pragma once

#include "mlir/IR/Operation.h"

#include <optional>

namespace lockstep::tosaops {

/// The length of a `!tosa.shape`, or nothing for another type.
std::optional<size_t> shapeLength(mlir::Type type);

/// How `op`'s `mode`, `rounding_mode` or `nan_mode` is spelled; empty if it has none.
llvm::StringRef modeOf(mlir::Operation *op, llvm::StringRef attribute);

} // namespace lockstep::tosaops
