#include "fuzz/reduce/Trace.h"

#include "backends/Inspect.h"
#include "fuzz/InputSearch.h"
#include "reference/Values.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace lockstep {
namespace {

std::optional<Expectation> evaluate(FunctionOpInterface function, size_t rows) {
  auto inputs =
      llvm::expectedToOptional(searchInputs(0, rows, /*isPatient=*/false)(function, Layout(64)));
  return inputs ? llvm::expectedToOptional(
                      expect(function, function, {.oneExecution = true}, **inputs))
                : std::nullopt;
}

bool hasLiteral(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return Layout(64).supports(type) &&
         (tensor ? !tensor.getEncoding()
                 : type.isIntOrIndexOrFloat() || isa<VectorType, spirv::CompositeType>(type));
}

} // namespace

bool isDefined(const Program &program) { return evaluate(program.function(), 8).has_value(); }

/// Runs a copy that returns every value.
void Trace::run() {
  FunctionOpInterface original = program.function();
  SmallVector<Value> values(original.getArguments());
  for (Operation &op : original.front())
    llvm::append_range(values, op.getResults());
  llvm::erase_if(values, [](Value value) { return !hasLiteral(value.getType()); });

  IRMapping copies;
  Program probe = {cast<ModuleOp>(program.module.get()->clone(copies)), program.name};
  FunctionOpInterface function = probe.function();
  if (!isa<FunctionType>(function.getFunctionType()) ||
      !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return;
  function.getContext()->loadDialect<func::FuncDialect>();
  auto outputs = llvm::map_to_vector(values, [&](Value value) { return copies.lookup(value); });
  for (Operation *exit : returnsOf(function)) {
    if (exit->getParentOp() != function)
      return;
    OpBuilder builder(exit);
    func::ReturnOp::create(builder, exit->getLoc(), outputs);
    exit->erase();
  }
  function.removeResAttrsAttr();
  function.setType(function.cloneTypeWith(function.getArgumentTypes(), ValueRange(outputs)));
  expectation = evaluate(function, 2);
  if (!expectation)
    return;
  size_t offset = 0;
  for (auto [value, type] : llvm::zip(values, expectation->signature.results)) {
    places[value] = {type, offset};
    offset += Layout(64).sizeOf(type);
  }
}

Attribute Trace::valueOf(Value value) {
  if (!std::exchange(hasRun, true))
    run();
  auto known = places.find(value);
  if (known == places.end())
    return {};
  auto [type, offset] = known->second;
  Layout layout(64);
  return toAttribute(expectation->allowed[0].slice(offset, layout.sizeOf(type)), type, layout);
}

} // namespace lockstep
