// Getting sparse tensors in and out of lowered code without guessing how a pass stores them.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace lockstep {

bool hasSparseBoundary(mlir::FunctionOpInterface function);

/// The types of the arguments of a function with a sparse boundary, with static shapes. A dynamic
/// size comes from a hint, from a size that the ops tie it to, or else is one that takes several
/// trips of a vectorized loop.
llvm::SmallVector<mlir::Type> chooseShapes(mlir::FunctionOpInterface function);

/// Renames a `func.func`, and gives its name to a caller with only dense tensors in its signature.
/// That takes the arrays of each sparse argument, as `sparse::withArrays` lists them, assembles
/// them to the type in `shapes`, and converts sparse results to dense ones. The pipeline under test
/// lowers those ops by its own convention. Fails if the reference cannot hold the tensors.
llvm::Error wrapSparse(mlir::FunctionOpInterface function, mlir::TypeRange shapes,
                       bool usesRuntimeLibrary);

/// The passes of `pipeline` that make loops of kernels and vectorize them, if it goes on to lower
/// their storage, which no shader can then hold. Otherwise empty.
std::string loopsOnly(llvm::StringRef pipeline);

/// Fails if MLIR's runtime library has no class for a sparse type under `root`.
llvm::Error checkRuntimeTypes(mlir::Operation *root);

} // namespace lockstep
