// Matrix Market and FROSTT files.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"

namespace lockstep {

/// These give the file's tensor as a value of `type`, whose shape it must fit: a `sparse<>`
/// attribute for a sparse type, and else a dense one. Numbers are rounded to a float type, and must
/// fit an integer type. An error names the line.

/// Coordinate or array files of real, integer or pattern matrices, general or symmetric. A matrix
/// of one row or column also serves as a vector.
llvm::Expected<mlir::Attribute> decodeMatrixMarket(llvm::StringRef text, mlir::Type type);

/// With or without the two lines of sizes that MLIR adds. Without them, a dynamic dimension ends at
/// its last entry.
llvm::Expected<mlir::Attribute> decodeFrostt(llvm::StringRef text, mlir::Type type);

} // namespace lockstep
