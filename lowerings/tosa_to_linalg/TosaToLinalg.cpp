#include "lowerings/tosa_to_linalg/TosaToLinalg.h"

#include "lowerings/Passes.h"
#include "lowerings/common/Conversion.h"
#include "lowerings/tosa_to_linalg/Rules.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace lockstep {

using namespace tosa_to_linalg;

void registerTosaToLinalgDialects(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, linalg::LinalgDialect, math::MathDialect,
                  ml_program::MLProgramDialect, scf::SCFDialect, tensor::TensorDialect,
                  tosa::TosaDialect>();
}

void populateTosaToLinalgPatterns(const TypeConverter &converter, RewritePatternSet &patterns) {
  for (Rules rules : {controlFlowRules(), convolutionRules(), dataRules(), elementwiseRules(),
                      imageRules(), layoutRules(), poolingRules(), reductionRules()})
    addRules(rules, converter, patterns);
}

namespace {

/// What every run in one context shares.
struct Conversion {
  explicit Conversion(MLIRContext *context) : target(*context) {
    converter.addConversion([](Type type) { return type; });
    target.addIllegalDialect<tosa::TosaDialect>();
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    RewritePatternSet set(context);
    populateTosaToLinalgPatterns(converter, set);
    patterns = std::move(set);
  }

  TypeConverter converter;
  ConversionTarget target;
  FrozenRewritePatternSet patterns;
};

/// Erases the constants, sizes and indices that no rule came to use. Each unused tensor constant
/// would become a global in bufferization.
void eraseUnusedScaffolding(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isa<arith::ConstantOp, linalg::IndexOp, tensor::DimOp>(op) && op->use_empty())
      op->erase();
  });
}

/// A variable and its uses must change together, so they cannot be converted function by function.
LogicalResult checkVariablesAreInside(Operation *root) {
  if (root->hasTrait<OpTrait::SymbolTable>())
    return success();
  WalkResult result = root->walk([](Operation *op) -> WalkResult {
    if (isa<tosa::VariableReadOp, tosa::VariableWriteOp>(op))
      return op->emitOpError("can be converted only by a pass that runs on its module");
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

class TosaToLinalgPass : public PassWrapper<TosaToLinalgPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TosaToLinalgPass)

  StringRef getName() const override { return "LockstepTosaToLinalg"; }
  StringRef getArgument() const override { return "lockstep-tosa-to-linalg"; }
  StringRef getDescription() const override { return "Convert TOSA 1.0 to linalg on tensors"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registerTosaToLinalgDialects(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    conversion = std::make_shared<const Conversion>(context);
    return success();
  }

  void runOnOperation() override {
    if (failed(checkVariablesAreInside(getOperation())) ||
        failed(convertWithoutFolding(getOperation(), conversion->target, conversion->patterns)))
      return signalPassFailure();
    eraseUnusedScaffolding(getOperation());
  }

private:
  std::shared_ptr<const Conversion> conversion;
};

} // namespace

std::unique_ptr<Pass> createTosaToLinalgPass() { return std::make_unique<TosaToLinalgPass>(); }

} // namespace lockstep
