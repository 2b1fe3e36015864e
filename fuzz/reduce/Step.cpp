#include "fuzz/reduce/Step.h"

#include "backends/Context.h"
#include "backends/Inspect.h"

using namespace mlir;

namespace lockstep {

Draft::Draft(const Program &original, Trace &trace)
    : program{cast<ModuleOp>(original.module.get()->clone(copies)), original.name},
      function(program.function()), trace(trace) {}

Value Draft::argumentFor(Value value) {
  BlockArgument argument = appendArgument(function, value.getType(), value.getLoc());
  if (auto old = dyn_cast<BlockArgument>((*this)[value]);
      old && old.getOwner() == &function.front())
    function.setArgAttrs(argument.getArgNumber(), function.getArgAttrs(old.getArgNumber()));
  if (Attribute known = trace.valueOf(value))
    function.setArgAttr(argument.getArgNumber(), hints::input, known);
  return argument;
}

void Draft::updateSignature() {
  SmallVector<Operation *, 1> returns = returnsOf(function);
  function.setType(function.cloneTypeWith(function.front().getArgumentTypes(),
                                          returns.empty()
                                              ? TypeRange(function.getResultTypes())
                                              : TypeRange(returns.back()->getOperands())));
}

std::optional<Program> applyEdits(const Program &original, Trace &trace, ArrayRef<Edit> edits,
                                  bool keepsDeadOps) {
  Draft draft(original, trace);
  FirstError quiet(draft.function.getContext());
  size_t applied =
      llvm::count_if(llvm::reverse(edits), [&](const Edit &edit) { return edit(draft); });
  if (applied == 0 && !edits.empty())
    return std::nullopt;
  const Program &program = draft.program;
  if (keepsDeadOps)
    removeUnusedArguments(program.function());
  else
    program.module.get()->walk([](FunctionOpInterface function) {
      if (!function.isExternal())
        removeDeadCode(function);
    });
  SymbolTableCollection symbols;
  return isolate(program.function(), symbols);
}

void forEachOp(const Program &program, function_ref<void(Operation *)> visit) {
  program.module.get().getBodyRegion().walk<WalkOrder::PreOrder>(visit);
}

void forEachValue(const Program &program, function_ref<void(Value)> visit) {
  forEachOp(program, [&](Operation *op) {
    llvm::for_each(op->getResults(), visit);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArguments(), visit);
  });
}

bool isInKernel(Operation *op) {
  return op->getParentOp()->getName().getDialectNamespace() == "linalg" && isComputation(op);
}

} // namespace lockstep
