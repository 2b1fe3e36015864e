// Affine expressions, in forms that are quick to evaluate.
#pragma once

#include "reference/Machine.h"

#include "mlir/IR/AffineExpr.h"

namespace lockstep {

/// An expression in postfix order. Its variables are the dimensions and then the symbols.
class Expression {
public:
  Expression(mlir::AffineExpr expression, unsigned dimensions);

  /// Wraps at 64 bits. A divisor that is not positive is undefined.
  int64_t evaluate(Machine &machine, llvm::ArrayRef<int64_t> variables) const;

private:
  struct Term {
    mlir::AffineExprKind kind;
    /// A constant, or the number of a variable.
    int64_t value;
  };
  llvm::SmallVector<Term, 4> terms;
};

/// A constant plus a multiple of each dimension.
struct LinearForm {
  /// Nothing if `expression` has a symbol or a division.
  static std::optional<LinearForm> of(mlir::AffineExpr expression, unsigned dimensions);

  int64_t constant = 0;
  Dims factors;
};

} // namespace lockstep
