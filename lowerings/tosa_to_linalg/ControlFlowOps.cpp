// Conditionals and loops. The regions move as they are, and the driver converts their ops later.

#include "lowerings/tosa_to_linalg/Rules.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

/// scf needs equal types where TOSA needs only compatible ones.
SmallVector<Value> castAll(TosaBuilder &b, ValueRange tensors, TypeRange types) {
  SmallVector<Value> results;
  for (auto [tensor, type] : llvm::zip(tensors, types))
    results.push_back(b.castTo(tensor, type));
  return results;
}

LogicalResult lowerIf(TosaBuilder &b) {
  Value condition = b.scalar(b.input(0));
  auto branch = scf::IfOp::create(b.rewriter, b.loc, b.op->getResultTypes(), condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (auto [source, destination] : llvm::zip(b.op->getRegions(), branch->getRegions())) {
    b.rewriter.setInsertionPointToStart(&destination.front());
    SmallVector<Value> arguments = castAll(b, b.operands.drop_front(), source.getArgumentTypes());
    b.rewriter.mergeBlocks(&source.front(), &destination.front(), arguments);
  }
  return b.replace(SmallVector<Value>(branch.getResults()));
}

LogicalResult lowerWhile(TosaBuilder &b) {
  SmallVector<Value> initial = castAll(b, b.operands, b.op->getRegion(0).getArgumentTypes());
  SmallVector<Type> types(b.op->getRegion(1).getArgumentTypes());
  auto loop = scf::WhileOp::create(b.rewriter, b.loc, types, initial);
  for (auto [source, destination] : llvm::zip(b.op->getRegions(), loop->getRegions()))
    b.rewriter.inlineRegionBefore(source, destination, destination.end());
  return b.finish(loop.getResults());
}

LogicalResult lowerYield(TosaBuilder &b) {
  Operation *parent = b.op->getParentOp();
  auto loop = dyn_cast<scf::WhileOp>(parent);
  if (!loop && !isa<scf::IfOp>(parent))
    return b.decline("it ends neither a conditional nor a loop");
  if (loop && b.op->getParentRegion() == &loop.getBefore()) {
    Value condition = b.scalar(b.input(0));
    scf::ConditionOp::create(b.rewriter, b.loc, condition,
                             castAll(b, loop.getBeforeArguments(), loop.getResultTypes()));
  } else {
    SmallVector<Type> types(loop ? TypeRange(loop.getInits()) : TypeRange(parent->getResults()));
    scf::YieldOp::create(b.rewriter, b.loc, castAll(b, b.operands, types));
  }
  return b.replace({});
}

LogicalResult declineCustom(TosaBuilder &b) {
  return b.decline("its meaning is implementation-defined");
}

} // namespace

Rules controlFlowRules() {
  static const TosaRule rules[] = {
      {"tosa.cond_if", lowerIf},
      {"tosa.custom", declineCustom},
      {"tosa.while_loop", lowerWhile},
      {"tosa.yield", lowerYield},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
