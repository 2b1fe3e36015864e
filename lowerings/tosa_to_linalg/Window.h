// The window that a convolution or a pooling op slides over its first operand.
#pragma once

#include "lowerings/tosa_to_linalg/TosaBuilder.h"

namespace lockstep::tosa_to_linalg {

/// How a window slides over the spatial dimensions: all but the first and the last.
struct Window {
  explicit Window(TosaBuilder &b);

  /// Returns the sizes of the result, given those of the window and the number of channels.
  Sizes resultSizes(TosaBuilder::Values kernel, llvm::function_ref<mlir::Value()> channels) const;
  mlir::Value padded(mlir::Value tensor, mlir::Value scalar) const;
  /// Returns the attributes of a named op.
  llvm::SmallVector<mlir::NamedAttribute, 2> attributes() const;

  TosaBuilder &b;
  llvm::ArrayRef<int64_t> pad;
  llvm::ArrayRef<int64_t> stride;
  llvm::SmallVector<int64_t> dilation;
};

} // namespace lockstep::tosa_to_linalg
