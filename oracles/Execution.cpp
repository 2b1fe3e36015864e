#include "oracles/Execution.h"

#include "backends/CpuTime.h"
#include "backends/Inspect.h"
#include "oracles/Explain.h"
#include "oracles/Graphs.h"
#include "reference/Interpreter.h"
#include "reference/Values.h"
#include "reference/tosa/SpirvGraph.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Lowered code may loop where the source does not, such as over the elements of a tensor.
uint64_t loweredFuel(const Expectation &expectation, const Census &lowered) {
  return 64 * (expectation.fuel + lowered.elements) + (1 << 22);
}

bool holdsShapes(TypeRange types, TypeRange wanted) {
  return llvm::equal(types, wanted, [](Type a, Type b) {
    return !isa<TensorType>(a) || cast<TensorType>(a).getShape() == cast<TensorType>(b).getShape();
  });
}

/// An op whose result has a dimension that no memory can hold; or null.
Operation *findVastTensor(Operation *root) {
  Operation *found = nullptr;
  root->walk([&](Operation *op) {
    for (Type type : op->getResultTypes())
      if (auto shaped = dyn_cast<ShapedType>(type);
          shaped && shaped.hasRank() &&
          llvm::any_of(shaped.getShape(), [](int64_t size) { return size > vastSize; }))
        found = op;
  });
  return found;
}

} // namespace

llvm::Expected<Execution> interpret(FunctionOpInterface lowered, const Expectation &expectation,
                                    bool isVulkanCode) {
  PhaseScope phase(Phase::Interpretation);
  Signature signature = withShapesOf(lowered, expectation.signature);
  Layout layout(expectation.environment.indexWidth);
  auto holds = [&](TypeRange types, TypeRange wanted) {
    return llvm::equal(types, wanted, [&](Type type, Type source) {
      if (isa<TensorType, MemRefType>(type))
        return isa<TensorType>(source) &&
               layout.scalarOf(cast<ShapedType>(type).getElementType()).width ==
                   layout.scalarOf(source).width;
      return layout.supports(type) && llvm::equal(layout.runsOf(type), layout.runsOf(source),
                                                  [](const Run &a, const Run &b) {
                                                    return a.count == b.count &&
                                                           a.scalar.width == b.scalar.width &&
                                                           a.scalar.format == b.scalar.format;
                                                  });
    });
  };
  // LLVM returns several results as one struct, which has the same elements.
  TypeRange results = lowered.getResultTypes();
  if (auto packed = results.size() == 1 ? dyn_cast<LLVM::LLVMStructType>(results.front()) : nullptr;
      packed && signature.results.size() > 1)
    results = packed.getBody();
  if (!Descriptors::of(lowered, layout, signature.arguments, signature.results) &&
      (!holds(heldTypes(lowered.getArgumentTypes()), signature.arguments) ||
       !holds(heldTypes(results), signature.results)))
    return llvm::createStringError("the lowered function has another signature");
  auto interpreter = Interpreter::decode(
      lowered,
      {.indexWidth = layout.indexWidth, .oneExecution = true, .isVulkanCode = isVulkanCode},
      signature.arguments, signature.results);
  Census census(lowered->getParentOp());
  // No lowering on dense tensors needs thousands of times the memory of its source.
  constexpr size_t tinyElements = 1 << 12;
  bool isTiny = !census.hasSparseTensors &&
                llvm::none_of(expectation.writtenArguments, llvm::IsaPred<TupleType>) &&
                expectation.inputs[0].size() + expectation.allowed[0].size() < tinyElements;
  if (Operation *vast = !interpreter && isTiny ? findVastTensor(lowered) : nullptr) {
    llvm::consumeError(interpreter.takeError());
    return Execution{.kind = Interp,
                     .label = "interp",
                     .mismatch =
                         Mismatch{.failure = outgrowsMemory.str(), .location = vast->getLoc()}};
  }
  if (!interpreter)
    return interpreter.takeError();
  // Code on buffers may also reach the limit because it frees none.
  bool needsLittle =
      isTiny && !census.has("memref") && !census.has("llvm") && census.elements < 16 * tinyElements;

  Execution execution = {Interp, "interp"};
  execution.results.reserve(expectation.inputs.size(), expectation.allowed[0].size());
  const Machine &machine = (*interpreter)->machine();
  uint64_t fuel = loweredFuel(expectation, census);
  bool hasTensors = llvm::any_of(signature.results, llvm::IsaPred<TensorType>);
  for (size_t row = 0; row < expectation.inputs.size(); ++row) {
    Status status =
        (*interpreter)
            ->run(expectation.inputs[row], fuel, /*choice=*/(row + expectation.firstChoice) % 2);
    std::string failure;
    StringRef reason = status == Status::Unsupported ? machine.reason : "";
    bool isOutgrown =
        (needsLittle && reason.ends_with("memory limit")) || (isTiny && reason == vastBuffer);
    if (status == Status::Unsupported && !isOutgrown)
      return llvm::createStringError(machine.reason);
    // The source's fuel does not count the points of an op on tensors, which are now loops.
    if (status == Status::OutOfFuel && hasTensors && (census.has("memref") || census.has("llvm")))
      return llvm::createStringError("the loops are too long to interpret");
    if (isOutgrown) {
      failure = outgrowsMemory;
    } else if (status == Status::OutOfFuel) {
      failure = "no result: the code does not finish";
    } else if (status == Status::Undefined) {
      if (execution.mismatch ||
          llvm::any_of(expectation.allowed[row], std::mem_fn(&Element::isPoison)))
        continue;
      failure = "undefined behaviour in " + machine.culprit->getName().getStringRef().str() + ": " +
                machine.reason;
    } else if (hasTensors && !holdsShapes((*interpreter)->resultTypes(), signature.results)) {
      failure = "results of other shapes";
    } else {
      execution.rows.push_back(row);
      execution.results.append((*interpreter)->results());
      continue;
    }
    if (!execution.mismatch)
      execution.mismatch = {.row = row,
                            .failure = failure,
                            .timedOut = status == Status::OutOfFuel,
                            .location = machine.culprit ? LocationAttr(machine.culprit->getLoc())
                                                        : nullptr};
    if (status == Status::OutOfFuel || isOutgrown)
      break;
  }
  compare(execution, expectation,
          [&](size_t index) { return expectation.allowed[execution.rows[index]]; });
  return execution;
}

std::optional<size_t> firstDeparture(ArrayRef<Element> allowed, ArrayRef<Element> actual,
                                     ArrayRef<Run> runs) {
  std::optional<size_t> first;
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    const Element &want = allowed[at];
    const Element &got = actual[at];
    bool isSame = want.word == got.word && want.state == got.state && scalar.width <= 64;
    if (!isSame && !isAllowed(&want, &got, scalar) &&
        (!first || (actual[*first].isPoison() && !got.isPoison())))
      first = at;
  });
  return first;
}

void compare(Execution &execution, const Expectation &expectation,
             function_ref<ArrayRef<Element>(size_t)> allowedAt) {
  Runs runs = expectation.signature.layout().runsOf(expectation.signature.results);
  // A wrong value says more than poison does, so the search goes on past poison.
  for (size_t index = 0; index < execution.rows.size(); ++index) {
    ArrayRef<Element> allowed = allowedAt(index);
    std::optional<size_t> at =
        allowed.empty() ? std::nullopt : firstDeparture(allowed, execution.results[index], runs);
    if (!at)
      continue;
    bool isWrongValue = !execution.results[index][*at].isPoison();
    if (isWrongValue || !execution.mismatch)
      execution.mismatch = {execution.rows[index], *at, describeAt(allowed, *at, expectation)};
    if (isWrongValue)
      return;
  }
}

} // namespace lockstep
