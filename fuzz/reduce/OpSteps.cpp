// Steps that take away ops, outputs and control flow.
#include "backends/Inspect.h"
#include "fuzz/reduce/Step.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Past this many ops, steps that cost a whole trial for each op wait for the others to make room.
constexpr size_t maxOpsTriedSingly = 256;

bool isConstant(Operation *op) { return op && op->hasTrait<OpTrait::ConstantLike>(); }

/// The step with one edit for each op that `Applies`.
template <bool (*Applies)(const Program &, Operation *), bool (*Apply)(Draft &, Operation *)>
Edits atEachOp(const Program &program) {
  Edits edits;
  forEachOp(program, [&](Operation *op) {
    if (Applies(program, op))
      edits.emplace_back([op](Draft &draft) { return Apply(draft, op); });
  });
  return edits;
}

template <Edits (*Find)(const Program &)>
Edits ifSmall(const Program &program) {
  return Census(*program.module).ops > maxOpsTriedSingly ? Edits() : Find(program);
}

bool givesValues(const Program &, Operation *op) {
  return isComputation(op) && op->getNumResults() > 0;
}

bool isRemovable(const Program &, Operation *op) { return isComputation(op) || isConstant(op); }

/// Makes the op's results the only outputs.
bool stopAt(Draft &draft, Operation *op) {
  return succeeded(setOutputs(draft.function, draft[op]->getResults()));
}

/// Makes the op, from however deep, the function's whole body.
bool keepOnly(Draft &draft, Operation *op) {
  SetVector<Value> used(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  SmallVector<Operation *, 1> returns = returnsOf(draft.function);
  if (returns.empty())
    return false;
  IRMapping operands;
  SmallVector<Operation *> kept;
  for (Value operand : used) {
    Operation *source = operand.getDefiningOp();
    if (source && source->getNumOperands() == 0 && source->getNumRegions() == 0)
      kept.push_back(source->clone(operands));
    else
      operands.map(operand, draft.argumentFor(operand));
  }
  Operation *alone = kept.emplace_back(op->clone(operands));
  kept.emplace_back(returns.back()->clone())->dropAllReferences();
  Region &body = draft.function.getFunctionBody();
  body.dropAllReferences();
  body.getBlocks().erase(std::next(body.begin()), body.end());
  body.front().clear();
  for (Operation *each : kept)
    body.front().push_back(each);
  return succeeded(setOutputs(draft.function, alone->getResults()));
}

/// For a large function: cuts off its last half, its last quarter and so on. That bisects for the
/// first value that is wrong, where dropping ops would take a trial for each one after it.
Edits dropTails(const Program &program) {
  SmallVector<Operation *> ops;
  for (Operation &op : program.function().front())
    if (givesValues(program, &op))
      ops.push_back(&op);
  Edits edits;
  for (size_t tail = ops.size() > maxOpsTriedSingly ? ops.size() / 2 : 0; tail > 0; tail /= 2)
    edits.emplace_back(
        [op = ops[ops.size() - 1 - tail]](Draft &draft) { return stopAt(draft, op); });
  return edits;
}

Edits dropOutputs(const Program &program) {
  Edits edits;
  for (unsigned index = 0; index < program.function().getNumResults(); ++index)
    edits.emplace_back([index](Draft &draft) {
      SmallVector<Operation *, 1> returns = returnsOf(draft.function);
      if (returns.size() != 1 || returns.front()->getNumOperands() < 2)
        return false;
      SmallVector<Value> kept(returns.front()->getOperands());
      kept.erase(kept.begin() + index);
      return succeeded(setOutputs(draft.function, kept));
    });
  return edits;
}

bool replaceByArguments(Draft &draft, Operation *op) {
  auto isNeeded = [&](Value result) { return !draft[result].use_empty(); };
  auto needed = llvm::filter_to_vector(op->getResults(), isNeeded);
  if (!needed.empty() && !draft.function->isProperAncestor(draft[op]))
    return false;
  for (Value result : needed)
    draft[result].replaceAllUsesWith(draft.argumentFor(result));
  draft[op]->erase();
  return true;
}

/// For faults that need a constant operand.
bool replaceByConstant(Draft &draft, Operation *op) {
  Attribute value = op->getNumResults() == 1 ? draft.trace.valueOf(op->getResult(0)) : nullptr;
  OpBuilder builder(draft[op]);
  Operation *constant = value && op->getDialect()
                            ? op->getDialect()->materializeConstant(
                                  builder, value, op->getResult(0).getType(), op->getLoc())
                            : nullptr;
  if (!constant)
    return false;
  draft[op]->replaceAllUsesWith(constant);
  draft[op]->erase();
  return true;
}

/// The op's operands that have the type of its one result.
SmallVector<Value> standInsOf(Operation *op) {
  return llvm::filter_to_vector(op->getOperands(), [&](Value operand) {
    return op->getNumResults() == 1 && operand.getType() == op->getResult(0).getType();
  });
}

template <size_t Index>
bool hasStandIn(const Program &, Operation *op) {
  return standInsOf(op).size() > Index;
}

/// Replaces the op by one of its operands.
template <size_t Index>
bool bypass(Draft &draft, Operation *op) {
  draft[op]->getResult(0).replaceAllUsesWith(standInsOf(draft[op])[Index]);
  draft[op]->erase();
  return true;
}

/// Replaces the op by one pass through `block`, which is its own or its callee's.
bool inlineBlock(Draft &draft, Operation *op, Block *block) {
  IRMapping values;
  visitUsedValuesDefinedAbove(*block->getParent(),
                              [&](OpOperand *use) { values.map(use->get(), draft[use->get()]); });
  // What a loop carries comes last among its operands and its arguments alike.
  for (auto [index, argument] : llvm::enumerate(llvm::reverse(block->getArguments()))) {
    Value operand =
        index < op->getNumOperands() ? op->getOperands().drop_back(index).back() : nullptr;
    values.map(argument, operand && operand.getType() == argument.getType()
                             ? draft[operand]
                             : draft.argumentFor(argument));
  }
  OpBuilder builder(draft[op]);
  for (Operation &inner : block->without_terminator())
    builder.clone(inner, values);
  for (auto [result, yielded] : llvm::zip(
           draft[op]->getResults(), block->back().getOperands().take_back(op->getNumResults())))
    result.replaceAllUsesWith(values.lookup(yielded));
  draft[op]->erase();
  return true;
}

Edits inlineRegions(const Program &program) {
  Edits edits;
  program.function().getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    MutableArrayRef<Region> regions = op->getRegions();
    if (auto call = dyn_cast<CallOpInterface>(op))
      if (Operation *callee = call.resolveCallable(); callee && callee != program.function())
        regions = callee->getRegions();
    for (Region &region : regions)
      if (region.hasOneBlock() && !region.front().empty() &&
          llvm::equal(region.front().back().getOperands().take_back(op->getNumResults()).getTypes(),
                      op->getResultTypes()))
        edits.emplace_back(
            [op, &region](Draft &draft) { return inlineBlock(draft, op, &region.front()); });
  });
  return edits;
}

bool isOtherFunction(const Program &program, Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function && !function.isExternal() && function.getName() != program.name;
}

bool judgeInstead(Draft &draft, Operation *callee) {
  draft.program.name = SymbolTable::getSymbolName(callee).str();
  return true;
}

bool isSpirvModule(const Program &, Operation *op) { return isa<spirv::ModuleOp>(op); }

/// Replaces the module by what is in it.
bool unwrap(Draft &draft, Operation *module) {
  IRRewriter rewriter(draft[module]);
  rewriter.inlineBlockBefore(&draft[module]->getRegion(0).front(), draft[module]);
  draft[module]->erase();
  return true;
}

/// Always goes to one successor, and joins it if nothing else leads there.
bool takeBranch(Draft &draft, Operation *op, unsigned successor) {
  auto branch = cast<BranchOpInterface>(draft[op]);
  Block *from = branch->getBlock();
  Block *to = branch->getSuccessor(successor);
  SmallVector<Value> operands(branch.getSuccessorOperands(successor).getForwardedOperands());
  IRRewriter rewriter(branch);
  Operation *jump = nullptr;
  if (op->getName().getDialectNamespace() == "spirv")
    jump = rewriter.replaceOpWithNewOp<spirv::BranchOp>(branch, to, operands);
  else if (op->getName().getDialectNamespace() == "cf")
    jump = rewriter.replaceOpWithNewOp<cf::BranchOp>(branch, to, operands);
  else
    return false;
  (void)eraseUnreachableBlocks(rewriter, *from->getParent());
  if (to != from && to->getSinglePredecessor() == from) {
    jump->erase();
    rewriter.mergeBlocks(to, from, operands);
  }
  return true;
}

Edits takeBranches(const Program &program) {
  DominanceInfo dominance;
  Edits edits;
  forEachOp(program, [&](Operation *op) {
    if (isa<BranchOpInterface>(op) && dominance.isReachableFromEntry(op->getBlock()))
      for (unsigned successor = 0; successor < op->getNumSuccessors(); ++successor)
        edits.emplace_back([=](Draft &draft) { return takeBranch(draft, op, successor); });
  });
  return edits;
}

Edits dropUnusedInputs(const Program &program) {
  Edits edits;
  program.module.get().walk([&](linalg::GenericOp original) {
    for (unsigned index = 0; index < original.getInputs().size(); ++index)
      if (original.getBody()->getArgument(index).use_empty())
        edits.emplace_back([original, index](Draft &draft) {
          auto generic = cast<linalg::GenericOp>(draft[original]);
          SmallVector<Attribute> maps(generic.getIndexingMaps().getValue());
          maps.erase(maps.begin() + index);
          generic.setIndexingMapsAttr(ArrayAttr::get(generic.getContext(), maps));
          generic.getInputsMutable().erase(index);
          generic.getBody()->eraseArgument(index);
          return true;
        });
  });
  return edits;
}

} // namespace

Edits narrowTo(Operation *op) {
  if (!isComputation(op) || op->getNumResults() == 0)
    return {};
  return {[op](Draft &draft) { return keepOnly(draft, op); },
          [op](Draft &draft) { return stopAt(draft, op); }};
}

ArrayRef<Step> opSteps() {
  static constexpr std::array steps = {
      Step{dropOutputs, /*combines=*/true},
      Step{dropTails},
      Step{atEachOp<isRemovable, replaceByArguments>, /*combines=*/true},
      Step{ifSmall<atEachOp<givesValues, keepOnly>>},
      Step{ifSmall<atEachOp<givesValues, stopAt>>},
      Step{atEachOp<givesValues, replaceByConstant>, /*combines=*/true},
      Step{atEachOp<hasStandIn<0>, bypass<0>>, /*combines=*/true},
      Step{atEachOp<hasStandIn<1>, bypass<1>>, /*combines=*/true},
      Step{inlineRegions},
      Step{atEachOp<isOtherFunction, judgeInstead>},
      Step{atEachOp<isSpirvModule, unwrap>},
      Step{takeBranches},
      Step{dropUnusedInputs, /*combines=*/true}};
  return steps;
}

} // namespace lockstep
