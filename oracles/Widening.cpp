#include "oracles/Widening.h"

#include "backends/CpuTime.h"
#include "reference/Interpreter.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace lockstep {

Widening::Widening(const Environment &wider, FunctionOpInterface source,
                   const Expectation &expectation)
    : wider(wider), source(source), expectation(expectation) {}

Widening::~Widening() = default;

bool Widening::isHarmless() const {
  Region &body = FunctionOpInterface(source).getFunctionBody();
  return body.hasOneBlock() && llvm::all_of(body.front().without_terminator(), [](Operation &op) {
           return op.getNumRegions() == 0 && isMemoryEffectFree(&op) &&
                  llvm::none_of(op.getOperandTypes(), llvm::IsaPred<TensorType>);
         });
}

std::optional<ArrayRef<Element>> Widening::allowedFor(uint32_t row) {
  if (!interpreter)
    interpreter =
        llvm::cantFail(Interpreter::decode(source, wider, expectation.signature.arguments));
  if (interpreter->run(expectation.inputs[row], 2 * expectation.fuel + 64) != Status::Defined)
    return std::nullopt;
  return interpreter->results();
}

uint64_t Widening::keepDefined(std::vector<uint32_t> &rows) {
  PhaseScope phase(Phase::Reference);
  uint64_t constrained = 0;
  allowed.reserve(rows.size(), expectation.allowed[0].size());
  std::erase_if(rows, [&](uint32_t row) {
    std::optional<ArrayRef<Element>> results = allowedFor(row);
    if (results) {
      allowed.append(*results);
      constrained += countConstrained(*results);
    }
    return !results;
  });
  return constrained;
}

void Widening::compare(Execution &execution) {
  if (!allowed.empty())
    return lockstep::compare(execution, expectation, [&](size_t index) { return allowed[index]; });
  PhaseScope phase(Phase::Reference);
  Runs runs = expectation.signature.layout().runsOf(expectation.signature.results);
  llvm::BitVector isUndefined(execution.rows.size());
  lockstep::compare(execution, expectation, [&](size_t index) {
    uint32_t row = execution.rows[index];
    if (!firstDeparture(expectation.allowed[row], execution.results[index], runs))
      return ArrayRef<Element>();
    std::optional<ArrayRef<Element>> wide = allowedFor(row);
    isUndefined[index] = !wide;
    return wide.value_or(ArrayRef<Element>());
  });
  if (isUndefined.none())
    return;
  Rows all = std::exchange(execution.results, {});
  for (auto [index, row] : llvm::enumerate(std::exchange(execution.rows, {}))) {
    if (isUndefined[index])
      continue;
    execution.rows.push_back(row);
    execution.results.append(all[index]);
  }
}

} // namespace lockstep
