#include "oracles/Expectation.h"

#include "backends/Inspect.h"
#include "oracles/Boundary.h"
#include "oracles/Program.h"
#include "reference/FloatSet.h"
#include "reference/Interpreter.h"
#include "reference/Values.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Most inputs get little fuel, so that those which make a loop run for ages cost little. If none
/// finishes on it, a few get a lot.
constexpr uint64_t usualFuel = 1 << 12;
constexpr uint64_t fullFuel = 1 << 24;
constexpr unsigned fullFuelInputs = 2;

/// Lowered code may loop where the source does not, such as over the elements of a tensor.
uint64_t loweredFuel(const Expectation &expectation, const Census &lowered) {
  return 64 * (expectation.fuel + lowered.elements) + (1 << 22);
}

/// Inputs with more elements than this are not written into counterexamples.
constexpr size_t maxLiteralElements = 1 << 16;

size_t countConstrained(ArrayRef<Element> row) {
  return llvm::count_if(row, [](const Element &element) {
    if (element.state & Element::MaybeNaN) {
      FloatSet set = FloatSet::load(element);
      return set.lo != -FloatSet::infinity || set.hi != FloatSet::infinity;
    }
    return !element.isPoison() || (element.state & Element::Ranged);
  });
}

SmallVector<Type> withElementsOf(TypeRange shapes, TypeRange elements) {
  SmallVector<Type> types;
  for (auto [shape, element] : llvm::zip(shapes, elements))
    types.push_back(isa<TensorType>(element) ? shape : element);
  return types;
}

/// Fills in the rows; returns why the last undefined one was.
llvm::Expected<std::string> collect(Interpreter &interpreter, InputSource &source,
                                    Expectation &expectation) {
  Layout layout(expectation.environment.indexWidth);
  bool isWrapped = expectation.writtenArguments != expectation.signature.arguments;
  Runs narrow = layout.runsOf(expectation.writtenArguments);
  Runs words = layout.runsOf(expectation.signature.arguments);
  std::vector<Element> widened;
  const char *lastReason = "";
  unsigned retries = 0;
  while (std::optional<ArrayRef<Element>> row = source.next()) {
    if (isWrapped) {
      widened.assign(row->begin(), row->end());
      convertRow(widened, narrow, words);
      row = widened;
    }
    uint64_t fuel = std::clamp(2 * expectation.fuel, usualFuel, fullFuel);
    Status status = interpreter.run(*row, fuel);
    if (status == Status::OutOfFuel && expectation.inputs.empty() && retries++ < fullFuelInputs)
      status = interpreter.run(*row, fuel = fullFuel);
    if (status == Status::Unsupported)
      return llvm::createStringError(interpreter.machine().reason);
    ++expectation.tally.inputs;
    if (status == Status::Defined && expectation.inputs.empty()) {
      expectation.signature.results = interpreter.resultTypes();
      expectation.inputs.reserve(source.expectedRows(), row->size());
      expectation.allowed.reserve(source.expectedRows(), interpreter.results().size());
    }
    // Rows are alike, so one whose results have other sizes than the first's cannot join.
    if (status != Status::Defined ||
        (!expectation.inputs.empty() &&
         interpreter.results().size() != expectation.allowed[0].size())) {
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

bool holdsShapes(TypeRange types, TypeRange wanted) {
  return llvm::equal(types, wanted, [](Type a, Type b) {
    return !isa<TensorType>(a) || cast<TensorType>(a).getShape() == cast<TensorType>(b).getShape();
  });
}

/// A word shows as the narrow value in it.
Scalar shownAs(const Element &element, const Scalar &held, const Scalar &written) {
  if (held.format || written.isFloat())
    return held;
  return llvm::isUIntN(written.width, element.word) ? written : held;
}

std::string describeAt(ArrayRef<Element> row, size_t element, const Expectation &expectation) {
  Layout layout = expectation.signature.layout();
  size_t start = 0;
  for (auto [held, written] : llvm::zip(layout.runsOf(expectation.signature.results),
                                        layout.runsOf(expectation.writtenResults))) {
    start += held.count * held.scalar.size();
    if (element < start)
      return describe(&row[element], shownAs(row[element], held.scalar, written.scalar));
  }
  return "";
}

std::string subjectOf(size_t element, const Signature &signature) {
  Layout layout = signature.layout();
  size_t result = resultHolding(element, signature);
  Type type = signature.results[result];
  SmallVector<std::string> parts;
  if (signature.results.size() > 1)
    parts.push_back("result " + std::to_string(result));
  if (!type.isIntOrIndexOrFloat()) {
    size_t offset = element - layout.sizeOf(ArrayRef(signature.results).take_front(result));
    parts.push_back("element " + std::to_string(offset / layout.scalarOf(type).size()));
  }
  return llvm::join(parts, ", ");
}

} // namespace

llvm::Expected<Expectation> expect(FunctionOpInterface function, FunctionOpInterface written,
                                   const Environment &environment, InputSource &source) {
  Expectation expectation = {.environment = environment};
  expectation.signature.function = function.getName().str();
  std::string reason;
  do {
    expectation.writtenArguments.assign(source.types().begin(), source.types().end());
    expectation.signature.arguments = withElementsOf(source.types(), function.getArgumentTypes());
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

llvm::Expected<Execution> interpret(FunctionOpInterface lowered, const Expectation &expectation,
                                    bool isVulkanCode) {
  const Signature &signature = expectation.signature;
  Layout layout(expectation.environment.indexWidth);
  auto holds = [&](TypeRange types, TypeRange wanted) {
    return llvm::equal(types, wanted, [&](Type type, Type source) {
      if (isa<TensorType>(type))
        return isa<TensorType>(source) &&
               layout.scalarOf(type).width == layout.scalarOf(source).width;
      return layout.supports(type) && !isa<BaseMemRefType>(type) &&
             llvm::equal(layout.runsOf(type), layout.runsOf(source),
                         [](const Run &a, const Run &b) {
                           return a.count == b.count && a.scalar.width == b.scalar.width &&
                                  a.scalar.format == b.scalar.format;
                         });
    });
  };
  if (!holds(lowered.getArgumentTypes(), signature.arguments) ||
      !holds(lowered.getResultTypes(), signature.results))
    return llvm::createStringError("the lowered function has another signature");
  auto interpreter = Interpreter::decode(
      lowered,
      {.indexWidth = layout.indexWidth, .oneExecution = true, .isVulkanCode = isVulkanCode},
      signature.arguments);
  if (!interpreter)
    return interpreter.takeError();

  Execution execution = {Interp, "interp"};
  execution.results.reserve(expectation.inputs.size(), expectation.allowed[0].size());
  const Machine &machine = (*interpreter)->machine();
  uint64_t fuel = loweredFuel(expectation, Census(lowered));
  bool hasTensors = llvm::any_of(signature.results, llvm::IsaPred<TensorType>);
  for (size_t row = 0; row < expectation.inputs.size(); ++row) {
    Status status = (*interpreter)->run(expectation.inputs[row], fuel, /*choice=*/row % 2);
    std::string failure;
    if (status == Status::Unsupported)
      return llvm::createStringError(machine.reason);
    if (status == Status::OutOfFuel) {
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
    if (status == Status::OutOfFuel)
      break;
  }
  compare(execution, expectation,
          [&](size_t index) { return expectation.allowed[execution.rows[index]]; });
  return execution;
}

void compare(Execution &execution, const Expectation &expectation,
             function_ref<ArrayRef<Element>(size_t)> allowedAt) {
  Runs runs = expectation.signature.layout().runsOf(expectation.signature.results);
  // A wrong value says more than poison does, so the search goes on past poison.
  for (size_t index = 0; index < execution.rows.size(); ++index) {
    ArrayRef<Element> allowed = allowedAt(index);
    ArrayRef<Element> actual = execution.results[index];
    bool isWrongValue = false;
    forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
      const Element &want = allowed[at];
      const Element &got = actual[at];
      bool isSame = want.word == got.word && want.state == got.state && scalar.width <= 64;
      if (isSame || isWrongValue || isAllowed(&want, &got, scalar))
        return;
      isWrongValue = !got.isPoison();
      if (isWrongValue || !execution.mismatch)
        execution.mismatch = {execution.rows[index], at, describeAt(allowed, at, expectation)};
    });
    if (isWrongValue)
      return;
  }
}

size_t resultHolding(size_t element, const Signature &signature) {
  size_t result = 0;
  for (size_t end = 0; (end += signature.layout().sizeOf(signature.results[result])) <= element;)
    ++result;
  return result;
}

Counterexample explain(const Execution &culprit, ArrayRef<Execution> executions,
                       const Expectation &expectation, FunctionOpInterface source) {
  const Mismatch &mismatch = *culprit.mismatch;
  Layout layout = expectation.signature.layout();
  Counterexample example;
  std::vector<Element> row = expectation.inputs[mismatch.row].vec();
  convertRow(row, layout.runsOf(expectation.signature.arguments),
             layout.runsOf(expectation.writtenArguments));
  ArrayRef<Element> rest = row;
  for (auto [argument, type] : llvm::zip(source.getArguments(), expectation.writtenArguments)) {
    ArrayRef<Element> value = rest.take_front(layout.sizeOf(type));
    rest = rest.drop_front(value.size());
    example.arguments.push_back(
        {placeOf(argument.getLoc()), describe(value, type, layout),
         value.size() > maxLiteralElements ? "" : toText(toAttribute(value, type, layout))});
  }
  example.subject = subjectOf(mismatch.element, expectation.signature);
  example.allowed = mismatch.allowed.empty() ? describeAt(expectation.allowed[mismatch.row],
                                                          mismatch.element, expectation)
                                             : mismatch.allowed;
  for (const Execution &execution : executions) {
    auto position = llvm::lower_bound(execution.rows, mismatch.row);
    if (position != execution.rows.end() && *position == mismatch.row)
      example.observations.push_back(
          {execution.label, describeAt(execution.results[position - execution.rows.begin()],
                                       mismatch.element, expectation)});
    else if (execution.mismatch && execution.mismatch->row == mismatch.row)
      example.observations.push_back({execution.label, execution.mismatch->failure});
  }
  return example;
}

} // namespace lockstep
