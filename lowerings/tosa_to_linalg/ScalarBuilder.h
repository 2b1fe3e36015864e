// Scalar arithmetic for the TOSA to linalg conversion.
#pragma once

#include "lowerings/common/Rule.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

#include <optional>

namespace lockstep::tosa_to_linalg {

/// Returns the sign-extended value of an integer constant.
std::optional<int64_t> knownInt(mlir::Value value);

/// An integer operand: a value, or a number that takes the type of the other operand.
struct IntOperand {
  IntOperand(mlir::Value value) : value(value) {}
  IntOperand(int64_t number) : number(number) {}
  IntOperand(int number) : number(number) {}

  std::optional<int64_t> known() const { return value ? knownInt(value) : number; }

  mlir::Value value;
  int64_t number = 0;
};

/// Emits arith ops. Static sizes, zero points and shifts are the common case, so the integer
/// methods emit nothing for a neutral operand, and a constant for constant operands.
class ScalarBuilder : public RuleBuilder {
public:
  using IntPredicate = mlir::arith::CmpIPredicate;
  using FloatPredicate = mlir::arith::CmpFPredicate;
  using RuleBuilder::RuleBuilder;

  mlir::Type i32() const { return rewriter.getI32Type(); }
  mlir::Type f32() const { return rewriter.getF32Type(); }

  mlir::Value constant(mlir::Attribute value);
  /// Returns `value`, wrapped to `type`, which may be a vector.
  mlir::Value integer(mlir::Type type, int64_t value);
  mlir::Value index(int64_t value) { return integer(rewriter.getIndexType(), value); }
  /// Returns `value` as an f32.
  mlir::Value real(double value) { return constant(floatAttr(f32(), value)); }
  /// Returns the zero of an integer or float type.
  mlir::Value zero(mlir::Type type) { return constant(rewriter.getZeroAttr(type)); }

  /// Emits a binary integer op as it is.
  template <typename Op>
  mlir::Value binary(mlir::Value lhs, IntOperand rhs) {
    return apply<Op>({lhs, materialize(rhs, lhs.getType())});
  }

  // These wrap.
  mlir::Value add(mlir::Value lhs, IntOperand rhs);
  mlir::Value sub(mlir::Value lhs, IntOperand rhs);
  mlir::Value mul(mlir::Value lhs, IntOperand rhs);
  // These take no negative operand.
  mlir::Value div(mlir::Value lhs, IntOperand rhs);
  mlir::Value rem(mlir::Value lhs, IntOperand rhs);
  mlir::Value bitAnd(mlir::Value lhs, IntOperand rhs);
  mlir::Value bitOr(mlir::Value lhs, IntOperand rhs);
  mlir::Value shiftLeft(mlir::Value lhs, IntOperand rhs);
  /// Fills with zeros.
  mlir::Value shiftRight(mlir::Value lhs, IntOperand rhs);

  mlir::Value compare(IntPredicate predicate, mlir::Value lhs, IntOperand rhs);
  mlir::Value compare(FloatPredicate predicate, mlir::Value lhs, mlir::Value rhs);
  mlir::Value isNaN(mlir::Value value) { return compare(FloatPredicate::UNO, value, value); }
  mlir::Value select(mlir::Value condition, mlir::Value onTrue, mlir::Value onFalse);

  /// Extends or truncates an integer or an index to `type`.
  mlir::Value resize(mlir::Value value, mlir::Type type, bool isUnsigned = false);
  /// Clamps a signed integer to the range of the integer `type` and returns it in that type.
  mlir::Value saturate(mlir::Value value, mlir::Type type, bool isUnsigned = false);

  mlir::Value addf(mlir::Value lhs, mlir::Value rhs);
  mlir::Value subf(mlir::Value lhs, mlir::Value rhs);
  mlir::Value mulf(mlir::Value lhs, mlir::Value rhs);
  mlir::Value divf(mlir::Value lhs, mlir::Value rhs);

private:
  mlir::Value materialize(IntOperand operand, mlir::Type type);
  /// Emits the op `name`, whose meaning is `evaluate`, unless its result is known.
  mlir::Value simplify(llvm::StringRef name, mlir::Value lhs, IntOperand rhs,
                       std::optional<int64_t> neutral, uint64_t (*evaluate)(uint64_t, uint64_t));
};

} // namespace lockstep::tosa_to_linalg
