// A pass plugin that misbehaves on purpose, at each op that has a `fault` attribute or is named by
// the pass's `op` option.
#include "tests/faults/Plant.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <csignal>

using namespace mlir;

namespace {

struct FaultPass : PassWrapper<FaultPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultPass)

  FaultPass() = default;
  FaultPass(const FaultPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "plant-fault"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, cf::ControlFlowDialect>();
  }

  void runOnOperation() override {
    SmallVector<std::pair<Operation *, StringRef>> sites;
    getOperation()->walk([&](Operation *op) {
      if (auto marked = op->getAttrOfType<StringAttr>("fault"))
        sites.emplace_back(op, marked.getValue());
      else if (op->getName().getStringRef() == opName)
        sites.emplace_back(op, kind);
    });
    for (auto [op, fault] : sites)
      plant(op, fault);
  }

  void plant(Operation *op, StringRef fault) {
    OpBuilder builder(op);
    if (fault == "crash") {
      std::raise(SIGSEGV);
    } else if (fault == "hang") {
      for (volatile bool forever = true; forever;)
        ;
    } else if (fault == "eat") {
      for (std::vector<std::string> hoard;;)
        hoard.emplace_back(size_t(1) << 26, 'x');
    } else if (fault == "print") {
      (llvm::outs() << "noise\n").flush();
    } else if (fault == "decline") {
      op->emitError("this op is declined");
      signalPassFailure();
    } else if (fault == "invalid") {
      op->eraseOperand(0);
    } else if (fault == "swap") {
      op->setOperands({op->getOperand(1), op->getOperand(0)});
    } else if (fault == "double") {
      op->setOperand(1, op->getOperand(0));
    } else if (fault == "nsw") {
      cast<arith::AddIOp>(op).setOverflowFlags(arith::IntegerOverflowFlags::nsw);
    } else if (fault == "divide") {
      arith::DivUIOp::create(builder, op->getLoc(), op->getOperand(0), op->getOperand(1));
    } else if (fault == "spin") {
      Block *entry = op->getBlock();
      Block *rest = entry->splitBlock(op);
      Block *loop = builder.createBlock(rest);
      Value forever = arith::ConstantIntOp::create(builder, op->getLoc(), 1, /*width=*/1);
      cf::CondBranchOp::create(builder, op->getLoc(), forever, loop, rest);
      builder.setInsertionPointToEnd(entry);
      cf::BranchOp::create(builder, op->getLoc(), loop);
    }
  }

  Option<std::string> opName{*this, "op", llvm::cl::desc("The op to mistreat")};
  Option<std::string> kind{*this, "kind", llvm::cl::desc("What to do to it")};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "LockstepFaults", "0", [] {
            PassRegistration<FaultPass>();
            lockstep::faults::registerPlantPass();
          }};
}
