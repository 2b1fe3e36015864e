// Tensors and loops for the TOSA to linalg conversion.
#pragma once

#include "lowerings/tosa_to_linalg/ScalarBuilder.h"

namespace lockstep::tosa_to_linalg {

/// The size of each dimension of a tensor, as an index. A constant makes the dimension static.
using Sizes = llvm::SmallVector<mlir::Value, 6>;

mlir::RankedTensorType typeOf(mlir::Value tensor);
inline mlir::Type elementTypeOf(mlir::Value tensor) { return typeOf(tensor).getElementType(); }
inline unsigned rankOf(mlir::Value tensor) { return typeOf(tensor).getRank(); }

/// Returns the scalar that fills `tensor`, or null if it is not such a constant.
mlir::Attribute splatOf(mlir::Value tensor);

/// An operand of a loop nest, and its subscripts in terms of the loop counters.
struct Access {
  mlir::Value tensor;
  llvm::SmallVector<mlir::AffineExpr, 6> subscripts;
};

/// Emits linalg and tensor ops.
class TensorBuilder : public ScalarBuilder {
public:
  using ScalarBuilder::ScalarBuilder;
  /// Computes one element from elements of the operands, or from its own indices.
  using Body = llvm::function_ref<mlir::Value(Values)>;
  using MultiBody = llvm::function_ref<llvm::SmallVector<mlir::Value, 2>(Values)>;

  /// Returns `tensor` with `type`, which differs at most in how much of the shape is static.
  mlir::Value castTo(mlir::Value tensor, mlir::Type type);
  /// Returns `tensor` with the shape `sizes`, and its elements in the same order.
  mlir::Value reshape(mlir::Value tensor, Values sizes);
  /// Merges the dimension `first` with the next.
  mlir::Value mergeDimensions(mlir::Value tensor, unsigned first);
  /// Inserts a dimension of size 1 at `axis`.
  mlir::Value insertDimension(mlir::Value tensor, unsigned axis);

  mlir::Value sizeOf(mlir::Value tensor, unsigned dimension);
  Sizes sizesOf(mlir::Value tensor);

  /// Returns the element at `indices`. That of a splat is a constant.
  mlir::Value element(mlir::Value tensor, Values indices);
  /// Returns the first element.
  mlir::Value scalar(mlir::Value tensor);
  /// Returns `position`, or the last one of that dimension if it is out of range. So a dimension
  /// of size 1 is broadcast.
  mlir::Value confine(mlir::Value position, mlir::Value tensor, unsigned dimension);

  /// Returns a tensor with unspecified elements.
  mlir::Value empty(Values sizes, mlir::Type element);
  mlir::Value fill(Values sizes, mlir::Value scalar);
  /// Returns a copy that shares no buffer with `tensor` after bufferization.
  mlir::Value copy(mlir::Value tensor);
  /// `amounts` has two entries for each dimension: before it and after it.
  mlir::Value pad(mlir::Value tensor, llvm::ArrayRef<int64_t> amounts, mlir::Value scalar);
  /// Returns `destination` with `part` written at `offset` along `axis`.
  mlir::Value insertSlice(mlir::Value part, mlir::Value destination, unsigned axis,
                          mlir::Value offset);
  mlir::Value transpose(mlir::Value tensor, llvm::ArrayRef<int64_t> permutation);
  /// Folds `axis` into `initial`. `body` gets an element and the accumulator.
  mlir::Value reduce(mlir::Value tensor, mlir::Value initial, int64_t axis, Body body);
  /// Emits the named linalg op `name`.
  mlir::Value named(llvm::StringRef name, Values inputs, mlir::Value initial,
                    llvm::ArrayRef<mlir::NamedAttribute> attributes = {});

  /// Returns the counter of a loop, for a subscript.
  mlir::AffineExpr loop(unsigned position) const { return rewriter.getAffineDimExpr(position); }
  /// Accesses `tensor` at the counters of the outermost loops.
  Access inOrder(mlir::Value tensor) const;
  /// Returns the counter of a loop, inside a body.
  mlir::Value counter(unsigned position);

  /// Emits a `linalg.generic`, whose `body` gets the elements of the inputs and then those of the
  /// outputs. The loops that subscript no output are reductions.
  mlir::ValueRange loops(unsigned count, llvm::ArrayRef<Access> inputs,
                         llvm::ArrayRef<Access> outputs, MultiBody body);
  /// Returns a new tensor, computed by `body` from the elements of `inputs`. What `body` returns
  /// is converted to `element` by the rules of CAST.
  mlir::Value map(Values sizes, mlir::Type element, llvm::ArrayRef<Access> inputs, Body body);
  /// Like `map`, but `body` gets the indices of each element.
  mlir::Value generate(Values sizes, mlir::Type element, Body body);
  /// Returns `tensor` with its elements converted by the rules of CAST.
  mlir::Value convertElements(mlir::Value tensor, mlir::Type element);

private:
  mlir::Value expand(mlir::Value tensor, Values sizes,
                     llvm::ArrayRef<llvm::SmallVector<int64_t, 2>> groups);
};

} // namespace lockstep::tosa_to_linalg
