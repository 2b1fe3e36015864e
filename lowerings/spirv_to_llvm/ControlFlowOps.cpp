// Branches, calls, returns and structured control flow.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

/// The rules for functions and structured ops convert the arguments of their blocks. Other blocks
/// may have predecessors of other dialects, and keep their types.
LogicalResult checkSuccessors(LLVMBuilder &b) {
  for (Block *successor : b.op->getSuccessors())
    if (!b.converter.isLegal(TypeRange(successor->getArgumentTypes())))
      return b.decline("it passes a non-LLVM type to a block of another dialect's op");
  return success();
}

LogicalResult lowerBranch(LLVMBuilder &b) {
  if (failed(checkSuccessors(b)))
    return failure();
  LLVM::BrOp::create(b.rewriter, b.loc, b.operands, b.op->getSuccessor(0));
  return b.replace({});
}

LogicalResult lowerBranchConditional(LLVMBuilder &b) {
  if (failed(checkSuccessors(b)))
    return failure();
  auto op = cast<spirv::BranchConditionalOp>(b.op);
  std::optional<std::pair<uint32_t, uint32_t>> weights;
  if (ArrayAttr attr = op.getBranchWeightsAttr())
    weights = {cast<IntegerAttr>(attr[0]).getInt(), cast<IntegerAttr>(attr[1]).getInt()};
  size_t trueCount = op.getTrueTargetOperands().size();
  LLVM::CondBrOp::create(b.rewriter, b.loc, b.operands[0], op.getTrueTarget(),
                         b.operands.slice(1, trueCount), op.getFalseTarget(),
                         b.operands.drop_front(1 + trueCount), weights);
  return b.replace({});
}

LogicalResult lowerSwitch(LLVMBuilder &b) {
  if (failed(checkSuccessors(b)))
    return failure();
  auto op = cast<spirv::SwitchOp>(b.op);
  SmallVector<APInt> literals;
  if (DenseIntElementsAttr attr = op.getLiteralsAttr())
    llvm::append_range(literals, attr.getValues<APInt>());
  if (DenseSet<APInt>(literals.begin(), literals.end()).size() != literals.size())
    return b.decline("two cases have the same literal");

  // The operands of the default come first, then those of each case.
  SmallVector<ValueRange> arguments;
  ArrayRef<Value> rest = b.operands.drop_front();
  for (Block *successor : op->getSuccessors()) {
    arguments.push_back(rest.take_front(successor->getNumArguments()));
    rest = rest.drop_front(successor->getNumArguments());
  }
  LLVM::SwitchOp::create(b.rewriter, b.loc, b.operands[0], op.getDefaultTarget(), arguments[0],
                         literals, op.getTargets(), ArrayRef(arguments).drop_front());
  return b.replace({});
}

LogicalResult lowerReturn(LLVMBuilder &b) {
  if (!isa<LLVM::LLVMFuncOp>(b.op->getParentOp()))
    return b.decline("it does not return from a spirv.func");
  LLVM::ReturnOp::create(b.rewriter, b.loc, b.operands);
  return b.replace({});
}

LogicalResult lowerUnreachable(LLVMBuilder &b) {
  LLVM::UnreachableOp::create(b.rewriter, b.loc);
  return b.replace({});
}

LogicalResult lowerFunctionCall(LLVMBuilder &b) {
  SmallVector<Type, 1> types;
  if (b.op->getNumResults() != 0)
    types.push_back(b.resultType());
  FlatSymbolRefAttr callee = cast<spirv::FunctionCallOp>(b.op).getCalleeAttr();
  b.rewriter.replaceOp(b.op, LLVM::CallOp::create(b.rewriter, b.loc, types, callee, b.operands));
  return success();
}

/// Splices the blocks of a selection or loop into the enclosing region. Its merge block is the only
/// way on, so the merged values dominate every use of the results.
LogicalResult lowerStructured(LLVMBuilder &b) {
  Region &body = b.op->getRegion(0);
  if (body.empty())
    return b.op->getNumResults() == 0 ? b.replace({}) : b.decline("it has results but no body");
  if (b.op->getParentOp()->hasTrait<OpTrait::SingleBlock>())
    return b.decline("the enclosing region cannot hold more than one block");
  Operation *merge = body.back().getTerminator();
  if (!llvm::equal(merge->getOperandTypes(), b.op->getResultTypes()) || body.getNumArguments() != 0)
    return b.decline("its results or entry arguments have no values");
  if (failed(b.rewriter.convertRegionTypes(&body, b.converter)))
    return b.decline("a block argument has an unsupported type");

  Block *before = b.op->getBlock();
  Block *after = b.rewriter.splitBlock(before, b.op->getIterator());
  b.rewriter.setInsertionPointToEnd(before);
  LLVM::BrOp::create(b.rewriter, b.loc, &body.front());

  SmallVector<Value> results(merge->getOperands());
  b.rewriter.setInsertionPoint(merge);
  LLVM::BrOp::create(b.rewriter, merge->getLoc(), after);
  b.rewriter.eraseOp(merge);
  b.rewriter.inlineRegionBefore(body, after);
  return b.replace(results);
}

constexpr LLVMRule rules[] = {
    {"spirv.Branch", lowerBranch},
    {"spirv.BranchConditional", lowerBranchConditional},
    {"spirv.Switch", lowerSwitch},
    {"spirv.Return", lowerReturn},
    {"spirv.ReturnValue", lowerReturn},
    {"spirv.Unreachable", lowerUnreachable},
    {"spirv.FunctionCall", lowerFunctionCall},
    {"spirv.mlir.selection", lowerStructured},
    {"spirv.mlir.loop", lowerStructured},
};

} // namespace

Rules controlFlowRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
