#include "fuzz/campaign/ReductionSteps.h"

#include "backends/Inspect.h"
#include "fuzz/InputSearch.h"
#include "oracles/Expectation.h"
#include "reference/Values.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace lockstep {
namespace {

bool isConstant(Value value) {
  return value.getDefiningOp() && value.getDefiningOp()->hasTrait<OpTrait::ConstantLike>();
}

/// What `value` is on the program's pinned input, if the reference can tell.
Attribute valueOf(const Program &program, Value value) {
  IRMapping copies;
  Program probe = {cast<ModuleOp>(program.module.get()->clone(copies)), program.name};
  FunctionOpInterface function = probe.function();
  if (failed(setOutputs(function, copies.lookup(value))))
    return {};
  removeDeadCode(function);
  Layout layout(64);
  auto inputs = llvm::expectedToOptional(searchInputs(0, 1)(function, layout));
  auto expectation =
      inputs
          ? llvm::expectedToOptional(expect(function, function, {.oneExecution = true}, **inputs))
          : std::nullopt;
  return expectation
             ? toAttribute(expectation->allowed[0], expectation->signature.results[0], layout)
             : Attribute();
}

/// A new argument that stands for `value`, and starts with the value that it had.
Value argumentFor(Program &program, Value value) {
  Attribute known = valueOf(program, value);
  FunctionOpInterface function = program.function();
  BlockArgument argument = appendArgument(function, value.getType(), value.getLoc());
  if (known)
    function.setArgAttr(argument.getArgNumber(), hints::input, known);
  return argument;
}

/// Makes the op's results the only outputs.
bool stopAt(Program &program, Operation *op) {
  return isComputation(op) && op->getNumResults() > 0 &&
         succeeded(setOutputs(program.function(), op->getResults()));
}

/// Makes the op, from however deep, the function's whole body.
bool keepOnly(Program &program, Operation *op) {
  FunctionOpInterface function = program.function();
  if (!isComputation(op) || op->getNumResults() == 0 ||
      (op->getNumRegions() > 0 && !op->hasTrait<OpTrait::IsIsolatedFromAbove>()))
    return false;
  IRMapping operands;
  SmallVector<Operation *> kept;
  for (Value operand : op->getOperands()) {
    if (operands.contains(operand))
      continue;
    if (isConstant(operand))
      kept.push_back(operand.getDefiningOp()->clone(operands));
    else
      operands.map(operand, argumentFor(program, operand));
  }
  Operation *alone = kept.emplace_back(op->clone(operands));
  kept.push_back(returnsOf(function).back()->clone());
  Region &body = function.getFunctionBody();
  body.dropAllReferences();
  kept.back()->dropAllReferences();
  body.getBlocks().erase(std::next(body.begin()), body.end());
  body.front().clear();
  for (Operation *each : kept)
    body.front().push_back(each);
  return succeeded(setOutputs(function, alone->getResults()));
}

bool replaceByArguments(Program &program, Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>() || !program.function()->isProperAncestor(op))
    return false;
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(argumentFor(program, result));
  op->erase();
  return true;
}

/// Takes away the outputs that the op defines, or those that are arguments if it is the function.
bool dropOutputs(Program &program, Operation *op) {
  FunctionOpInterface function = program.function();
  auto kept = llvm::filter_to_vector(returnsOf(function).back()->getOperands(), [&](Value output) {
    return output.getDefiningOp() != (op == function ? nullptr : op);
  });
  if (kept.empty() && op == function && function.getNumResults() > 1)
    kept.push_back(returnsOf(function).back()->getOperand(0));
  return !kept.empty() && kept.size() < function.getNumResults() &&
         succeeded(setOutputs(function, kept));
}

/// Replaces the op by an operand of the same type.
template <bool Last>
bool bypass(Program &, Operation *op) {
  if (op->getNumResults() != 1)
    return false;
  auto same = llvm::filter_to_vector(
      op->getOperands(), [&](Value each) { return each.getType() == op->getResult(0).getType(); });
  if (same.size() < (Last ? 2 : 1))
    return false;
  op->getResult(0).replaceAllUsesWith(Last ? same.back() : same.front());
  op->erase();
  return true;
}

/// Takes away decorations and optional flags.
bool dropFlags(Program &, Operation *op) {
  if (!isComputation(op))
    return false;
  DictionaryAttr before = op->getAttrDictionary();
  op->setDiscardableAttrs(DictionaryAttr::get(op->getContext()));
  for (StringRef flag : {"overflowFlags", "fastmath", "isExact", "roundingmode"})
    if (op->getInherentAttr(flag))
      op->setInherentAttr(StringAttr::get(op->getContext(), flag), nullptr);
  op->populateDefaultAttrs();
  return op->getAttrDictionary() != before;
}

/// Turns every vector into its element, and every vector constant into its first.
bool scalarize(Program &program, Operation *op) {
  if (op != program.function())
    return false;
  AttrTypeReplacer replacer;
  replacer.addReplacement([](VectorType type) { return type.getElementType(); });
  replacer.addReplacement([](DenseElementsAttr values) -> Attribute {
    return isa<VectorType>(values.getType()) ? *values.value_begin<Attribute>() : values;
  });
  replacer.recursivelyReplaceElementsIn(*program.module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false, /*replaceTypes=*/true);
  return true;
}

} // namespace

ArrayRef<ReductionStep> reductionSteps() {
  static constexpr std::array<ReductionStep, 8> steps = {
      keepOnly,      stopAt,       dropOutputs, replaceByArguments,
      bypass<false>, bypass<true>, dropFlags,   scalarize};
  return steps;
}

} // namespace lockstep
