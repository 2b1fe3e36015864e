// The scalar expressions in a kernel's body.
#pragma once

#include "fuzz/generators/FunctionBuilder.h"

namespace lockstep::sparsegen {

/// Where the sparsifier admits an op.
enum class Admission {
  /// On any operands.
  Always,
  /// With a second operand that is a constant other than 0.
  Divisor,
  /// With a second operand that does not change in the loops.
  Count,
  /// On dense data, and in the regions of the `sparse_tensor` ops.
  DenseOnly,
};

struct ScalarOp {
  /// Either may be empty.
  llvm::StringLiteral onIntegers;
  llvm::StringLiteral onFloats;
  unsigned operands;
  Admission admission;

  llvm::StringRef nameFor(mlir::Type type) const {
    return mlir::isa<mlir::FloatType>(type) ? onFloats : onIntegers;
  }
};

/// Adds ops at the insertion point of a function's builder.
class Scalars {
public:
  /// `loops` is the number of loops that `linalg.index` may ask about.
  Scalars(FunctionBuilder &function, unsigned loops)
      : function(function), choices(function.choices), loops(loops) {}

  mlir::Value apply(llvm::StringRef name, mlir::ValueRange operands);
  mlir::Value cast(mlir::Value value, mlir::Type to);
  mlir::Value compare(mlir::Value left, mlir::Value right);
  mlir::Value select(mlir::Value condition, mlir::Value yes, mlir::Value no);
  mlir::Value multiply(mlir::Value left, mlir::Value right);

  /// A function of `value` alone. Unless `isFree`, one that the sparsifier admits on sparse data.
  mlir::Value transform(mlir::Value value, bool isFree);
  /// The same for two values of one type.
  mlir::Value combine(mlir::Value left, mlir::Value right, bool isFree);

  /// A constant, which is placed before the kernel.
  mlir::Value constant(mlir::TypedAttr value);
  /// A constant or an argument of the function.
  mlir::Value invariant(mlir::Type type, const std::optional<Range> &range = std::nullopt);
  /// The position in one of the loops.
  mlir::Value position(mlir::Type type);

  FunctionBuilder &function;
  Choices &choices;
  /// The block arguments that must not be 0.
  llvm::SmallVector<mlir::Value, 1> divisors;

private:
  const ScalarOp &drawOp(mlir::Type type, llvm::function_ref<bool(const ScalarOp &)> fits);
  mlir::Value constantIn(mlir::Type type, const std::optional<Range> &range);
  mlir::Value rectify(mlir::Value value);

  unsigned loops;
};

} // namespace lockstep::sparsegen
