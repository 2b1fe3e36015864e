// The loops of a kernel, and how its operands are subscripted by them.
#pragma once

#include "fuzz/generators/sparse/Encodings.h"

#include "mlir/IR/AffineMap.h"

namespace lockstep::sparsegen {

/// A kernel's shape as an Einstein sum, such as `ij,j>i`. The first operand is always sparse.
struct Form {
  llvm::StringLiteral subscripts;
  /// How often it is drawn.
  unsigned weight;
  bool isProduct = false;
  /// The `linalg` op of this shape, if there is one.
  llvm::StringLiteral namedOp = "";
};

struct Operand {
  llvm::SmallVector<mlir::AffineExpr, 3> subscripts;
  llvm::SmallVector<Axis, 3> axes;
  bool isSparse = false;
};

struct Nest {
  const Form *form;
  llvm::SmallVector<bool, 4> isReduction;
  /// The inputs, and then the output.
  llvm::SmallVector<Operand, 4> operands;
  /// Whether the kernel is to be the form's `namedOp`.
  bool isNamed = false;
};

/// Loops whose sizes lie around multiples of `lanes`. If `first` is not empty, the first operand
/// has those axes.
Nest drawNest(mlir::MLIRContext *context, Choices &choices, unsigned lanes,
              llvm::ArrayRef<Axis> first);

} // namespace lockstep::sparsegen
