#include "Doubling.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {

struct Doubling : PassWrapper<Doubling, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Doubling)

  StringRef getArgument() const override { return "double-by-adding"; }

  void runOnOperation() override {
    getOperation()->walk([](arith::MulIOp op) {
      APInt factor;
      if (!matchPattern(op.getRhs(), m_ConstantInt(&factor)) || factor != 2)
        return;
      OpBuilder builder(op);
      op.replaceAllUsesWith(
          arith::AddIOp::create(builder, op.getLoc(), op.getLhs(), op.getLhs()).getResult());
      op.erase();
    });
  }
};

} // namespace

void registerDoubling() { PassRegistration<Doubling>(); }
