#include "oracles/Expectation.h"

#include "backends/CpuTime.h"
#include "oracles/Boundary.h"
#include "reference/FloatSet.h"
#include "reference/Interpreter.h"
#include "reference/sparse/Packed.h"
#include "reference/tosa/SpirvGraph.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Most inputs get little fuel, so that those which make a loop run for ages cost little. If none
/// finishes on it, a few get a lot.
constexpr uint64_t usualFuel = 1 << 12;
constexpr uint64_t fullFuel = 1 << 24;
constexpr unsigned fullFuelInputs = 2;

SmallVector<Type> withElementsOf(TypeRange shapes, TypeRange elements) {
  SmallVector<Type> types;
  for (auto [shape, element] : llvm::zip(shapes, elements))
    types.push_back(isa<TensorType>(heldType(element)) ? shape : element);
  return types;
}

/// Fills in the rows; returns why the last undefined one was.
llvm::Expected<std::string> collect(Interpreter &interpreter, InputSource &source,
                                    Expectation &expectation) {
  Layout layout(expectation.environment.indexWidth);
  bool isWrapped =
      sparse::withArrays(expectation.writtenArguments) != expectation.signature.arguments;
  Runs narrow = layout.runsOf(expectation.writtenArguments);
  Runs words = layout.runsOf(expectation.signature.arguments);
  std::vector<Element> widened;
  const char *lastReason = "";
  unsigned retries = 0;
  bool hasTensors = false;
  while (std::optional<ArrayRef<Element>> row = source.next()) {
    if (isWrapped) {
      widened.assign(row->begin(), row->end());
      convertRow(widened, narrow, words);
      row = widened;
    }
    uint64_t fuel = std::clamp(2 * expectation.fuel, usualFuel, fullFuel);
    Status status = interpreter.run(*row, fuel);
    if (status == Status::OutOfFuel && source.isPatient && expectation.inputs.empty() &&
        retries++ < fullFuelInputs)
      status = interpreter.run(*row, fuel = fullFuel);
    if (status == Status::Unsupported)
      return llvm::createStringError(interpreter.machine().reason);
    ++expectation.tally.inputs;
    if (status == Status::Defined && expectation.inputs.empty()) {
      expectation.signature.results = interpreter.resultTypes();
      hasTensors = llvm::any_of(expectation.signature.results, llvm::IsaPred<TensorType>);
      expectation.inputs.reserve(source.expectedRows(), row->size());
      expectation.allowed.reserve(source.expectedRows(), interpreter.results().size());
    }
    // Rows are alike, so one whose results have other shapes than the first's cannot join.
    if (status != Status::Defined ||
        (hasTensors && (interpreter.resultTypes() != expectation.signature.results ||
                        (!expectation.inputs.empty() &&
                         interpreter.results().size() != expectation.allowed[0].size())))) {
      lastReason = interpreter.machine().reason;
      source.report(std::nullopt);
      continue;
    }
    size_t constrained = countConstrained(interpreter.results());
    source.report(constrained);
    expectation.inputs.append(*row);
    expectation.allowed.append(interpreter.results());
    expectation.fuel = std::max(expectation.fuel, fuel - interpreter.machine().fuel);
    ++expectation.tally.defined;
    expectation.tally.elements += interpreter.results().size();
    expectation.tally.constrained += constrained;
    if (expectation.fuel > usualFuel && expectation.fuel * expectation.inputs.size() > fullFuel)
      break;
  }
  return lastReason;
}

} // namespace

size_t countConstrained(ArrayRef<Element> row) {
  return llvm::count_if(row, [](const Element &element) {
    if (element.state & Element::MaybeNaN) {
      FloatSet set = FloatSet::load(element);
      return set.lo != -FloatSet::infinity || set.hi != FloatSet::infinity;
    }
    return !element.isPoison() || (element.state & Element::Ranged);
  });
}

llvm::Expected<Expectation> expect(FunctionOpInterface function, FunctionOpInterface written,
                                   const Environment &environment, InputSource &source) {
  PhaseScope phase(Phase::Reference);
  Expectation expectation = {.environment = environment};
  expectation.signature.function = function.getName().str();
  std::string reason;
  do {
    expectation.writtenArguments.assign(source.types().begin(), source.types().end());
    expectation.signature.arguments =
        withElementsOf(sparse::withArrays(source.types()), function.getArgumentTypes());
    auto interpreter = Interpreter::decode(function, environment, expectation.signature.arguments);
    if (!interpreter)
      return interpreter.takeError();
    if (llvm::Error error = collect(**interpreter, source, expectation).moveInto(reason))
      return error;
  } while (expectation.inputs.empty() && source.reshape());

  if (expectation.inputs.empty())
    return llvm::createStringError("no input was found on which the function is defined (" +
                                   reason + ")");
  expectation.writtenResults =
      withElementsOf(expectation.signature.results, written.getResultTypes());
  return expectation;
}

} // namespace lockstep
