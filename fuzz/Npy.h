// NumPy's `.npy` files.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"

namespace lockstep {

/// The array in `bytes` as a value of `type`, whose shape it must fit. Integers of any width are
/// taken if their values fit, and floats of any width if the type holds them exactly. Types that
/// NumPy lacks, such as bf16, may also come as raw bits of their size.
llvm::Expected<mlir::Attribute> decodeNpy(llvm::StringRef bytes, mlir::Type type);

/// A scalar or dense attribute as a file. An integer gets the next width that NumPy has, and a
/// float that it lacks becomes `float32`.
llvm::Expected<std::string> encodeNpy(mlir::Attribute value);

} // namespace lockstep
