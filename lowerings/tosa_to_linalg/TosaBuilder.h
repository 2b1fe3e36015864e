// What the rules of the TOSA to linalg conversion see of a TOSA op.
#pragma once

#include "lowerings/tosa_to_linalg/TensorBuilder.h"

namespace lockstep::tosa_to_linalg {

/// The rewrite of one TOSA op. Attributes are read by name, since ops share rules.
class TosaBuilder : public TensorBuilder {
public:
  using TensorBuilder::TensorBuilder;

  /// Declines an op with an element type that TOSA 1.0 lacks, or with an operand of unknown rank
  /// or a shape operand of unknown value.
  mlir::LogicalResult checkTypes() const;
  /// Declines unless `type` or its elements belong to TOSA 1.0.
  mlir::LogicalResult checkElementType(mlir::Type type) const;
  /// Declines unless the result and the operands are all floats or all integers.
  mlir::LogicalResult checkSameKind() const;
  /// Declines if dimensions with the same letter are known to differ, which MLIR's verifier may let
  /// through. `layouts` are those of the first operands, and last of the result; `.` is any size.
  mlir::LogicalResult checkSizes(llvm::ArrayRef<std::string> layouts) const;
  /// Declines unless the first operand has the dimension `axis()`.
  mlir::LogicalResult checkAxis() const;

  /// Returns a tensor operand, with a ranked type.
  mlir::Value input(unsigned position) const;
  /// Returns the value of a shape operand.
  llvm::SmallVector<int64_t> shape(unsigned position) const;
  /// Returns a zero point operand in the integer `type`.
  mlir::Value zeroPoint(unsigned position, mlir::Type type, bool isUnsigned = false);

  mlir::Attribute attribute(llvm::StringRef name) const;
  bool flag(llvm::StringRef name) const;
  llvm::ArrayRef<int64_t> numbers(llvm::StringRef name) const;
  unsigned axis() const;
  bool ignoresNaN() const;
  bool roundsTwice() const;
  bool isBilinear() const;

  mlir::Type resultElementType() const;
  /// Returns the type in which a convolution or a pooling sums: for floats, f32, the widest
  /// `acc_type`.
  mlir::Type accumulatorType() const;
  /// Returns the sizes of the result: those in its type, and `compute(dimension)` for the others.
  Sizes resultSizes(unsigned rank, llvm::function_ref<mlir::Value(unsigned)> compute);
  /// Replaces the op by `tensors`, converted to the types of its results.
  mlir::LogicalResult finish(mlir::ValueRange tensors);
};

} // namespace lockstep::tosa_to_linalg
