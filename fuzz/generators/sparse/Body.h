// What a kernel computes at each point.
#pragma once

#include "fuzz/generators/sparse/Scalars.h"

namespace lockstep::sparsegen {

/// What a body must fit.
struct Outline {
  /// For each input, and then for the output.
  llvm::SmallVector<bool, 4> isSparse;
  /// The type to compute in.
  mlir::Type type;
  /// Whether the inputs are mostly to be multiplied.
  bool isProduct = false;
  unsigned reductionLoops = 0;
};

struct Body {
  /// Of the type that the output's block argument has been given.
  mlir::Value yielded;
  /// The identity of a `sparse_tensor.reduce`, with which the output should start; or null.
  mlir::TypedAttr identity;
};

/// Fills `block`, where the builder stands, but for its terminator.
Body drawBody(Scalars &scalars, mlir::Block &block, const Outline &outline);

/// A `sparse_tensor.unary`, `binary` or `select` of one or two stored values, giving `type`.
mlir::Value drawUnary(Scalars &scalars, mlir::Value value, mlir::Type type);
mlir::Value drawBinary(Scalars &scalars, mlir::Value left, mlir::Value right, mlir::Type type);
mlir::Value drawSelect(Scalars &scalars, mlir::Value value);

/// An op that is associative and commutative, so that it can fold values in any order.
struct Fold {
  static Fold draw(Choices &choices, mlir::Type type);

  llvm::StringRef name;
  mlir::TypedAttr identity;
};

/// A `sparse_tensor.reduce` by `fold`.
mlir::Value drawReduce(Scalars &scalars, const Fold &fold, mlir::Value accumulator,
                       mlir::Value value);

} // namespace lockstep::sparsegen
