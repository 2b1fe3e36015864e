// One `linalg` op over sparse tensors, with its operands.
#pragma once

#include "fuzz/generators/FunctionBuilder.h"
#include "fuzz/generators/sparse/Encodings.h"

namespace lockstep::sparsegen {

struct Tensor {
  mlir::Value value;
  llvm::SmallVector<Axis, 3> axes;
};

/// Adds a kernel for vectors of `lanes` elements, and returns its result. If `first` has a value,
/// which must be sparse, that is the kernel's first operand.
Tensor addKernel(FunctionBuilder &function, unsigned lanes, const Tensor &first);

/// `tensor` with another `encoding`, or dense if that is null.
mlir::Value convert(FunctionBuilder &function, mlir::Value tensor, mlir::Attribute encoding);

} // namespace lockstep::sparsegen
