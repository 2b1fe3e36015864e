// What the conversion from `tosa` and the one back have in common.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace lockstep::spirv_tosa {

/// A pass that turns the ops of one of the two forms into those of the other.
class CounterpartPass : public mlir::OperationPass<mlir::ModuleOp> {
public:
  using OperationPass::OperationPass;
  using Counterparts = llvm::DenseMap<mlir::OperationName, mlir::OperationName>;

  void getDependentDialects(mlir::DialectRegistry &registry) const override;
  mlir::LogicalResult initialize(mlir::MLIRContext *context) override;

protected:
  /// Both forms of an operator have the same operands, and attributes of the same names.
  Counterparts spirvNames;
  Counterparts tosaNames;
};

/// Reports why `op` cannot be converted. Always fails.
mlir::LogicalResult decline(mlir::Operation *op, const llvm::Twine &reason);

/// `values` as constants of `type`, whose integers may have another width; null if one does not
/// fit.
mlir::DenseElementsAttr retype(mlir::DenseElementsAttr values, mlir::ShapedType type);

/// The attributes of each argument or result, without those of the `spirv` dialect.
llvm::SmallVector<mlir::NamedAttrList> portableAttributes(mlir::ArrayAttr all, size_t count);

} // namespace lockstep::spirv_tosa
