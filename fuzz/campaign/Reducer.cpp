#include "fuzz/campaign/Reducer.h"

#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "fuzz/campaign/ReductionSteps.h"
#include "reference/Values.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Besides the pinned one. A step can move the fault to other inputs.
constexpr size_t inputsPerCandidate = 64;

/// Compared in order: ops, outputs, ops on vectors, and attributes that are not defaults.
std::array<size_t, 4> sizeOf(const Program &program) {
  std::array<size_t, 4> size = {0, program.function().getNumResults(), 0, 0};
  program.module.get()->walk([&](Operation *op) {
    size[0] += isComputation(op) ? 2 : 1;
    size[2] += llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>) ||
               llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>);
  });
  if (size[0] < 64) {
    program.module.get()->walk([&](Operation *op) {
      if (isComputation(op))
        size[3] += toText(op->getAttrDictionary()).size();
    });
  }
  return size;
}

SmallVector<Operation *> opsOf(const Program &program) {
  SmallVector<Operation *> ops;
  program.module.get().getBodyRegion().walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// Drops dead code, and the functions that nothing calls any more.
Program tidy(const Program &program, bool keepsDeadOps) {
  if (keepsDeadOps)
    removeUnusedArguments(program.function());
  else
    removeDeadCode(program.function());
  SymbolTableCollection symbols;
  return isolate(program.function(), symbols);
}

void pin(const Program &program, const Outcome &outcome) {
  if (!outcome.counterexample)
    return;
  FunctionOpInterface function = program.function();
  FirstError quiet(function.getContext());
  for (auto [index, argument] : llvm::enumerate(outcome.counterexample->arguments))
    if (Attribute value = parseAttribute(argument.literal, function.getContext()))
      function.setArgAttr(index, hints::input, value);
}

bool isSameFault(const Outcome &a, const Outcome &b) {
  if (a.verdict != b.verdict ||
      (a.verdict == Verdict::InvalidIR && gistOf(a.message) != gistOf(b.message)))
    return false;
  // What only a backend's verifier rejects is put down to the last pass, until fewer passes tell.
  if (a.verdict == Verdict::InvalidIR && !a.backend.empty())
    return a.backend == b.backend;
  return a.pass == b.pass && (!a.pass.empty() || a.backend == b.backend);
}

class Reducer {
public:
  Reducer(Failure failure, RemoteJudge &judge, function_ref<bool()> isCancelled)
      : best(std::move(failure)), judge(judge), isCancelled(isCancelled) {
    for (auto [name, isUsed] : llvm::zip(backendNames, backends))
      isUsed = name == "interp" || name == best.outcome.backend;
    pin(best.program, best.outcome);
  }

  Failure run() {
    // The op that the verdict names is the best guess, and saves trying all the others.
    for (ReductionStep step : reductionSteps().take_front(2)) {
      SmallVector<Operation *> ops = opsOf(best.program);
      if (Operation *named = opAt(best.program, best.outcome.place);
          named && named != *best.program.module)
        tryAt(step, llvm::find(ops, named) - ops.begin());
    }
    // The fault may be in an op whose result nothing uses.
    Program alive = tidy(best.program.clone(), /*keepsDeadOps=*/false);
    keepsDeadOps = sizeOf(alive) < sizeOf(best.program) && !accept(std::move(alive), best.pipeline);
    dropPasses();
    for (bool isSmaller = true; std::exchange(isSmaller, false);)
      for (ReductionStep step : reductionSteps())
        for (size_t index = 0; index < opsOf(best.program).size(); ++index)
          while (index < opsOf(best.program).size() && tryAt(step, index))
            isSmaller = true;
    dropPasses();
    return std::move(best);
  }

private:
  bool tryAt(ReductionStep step, size_t index) {
    if (isCancelled())
      return false;
    Program candidate = best.program.clone();
    FirstError quiet(candidate.module->getContext());
    // The worker verifies the candidate, since verifiers too can crash.
    if (!step(candidate, opsOf(candidate)[index]))
      return false;
    candidate = tidy(candidate, keepsDeadOps);
    return sizeOf(candidate) < sizeOf(best.program) && accept(std::move(candidate), best.pipeline);
  }

  void dropPasses() {
    std::vector<Stage> stages = llvm::cantFail(parseStages(best.pipeline));
    for (size_t index = stages.size(); index-- > 0 && stages.size() > 1 && !isCancelled();) {
      std::vector<Stage> fewer = stages;
      fewer.erase(fewer.begin() + ptrdiff_t(index));
      if (accept(best.program.clone(), toPipeline(fewer)))
        stages = std::move(fewer);
    }
  }

  bool accept(Program candidate, const std::string &pipeline) {
    Case item(candidate, pipeline);
    item.inputs = inputsPerCandidate;
    item.backends = backends;
    Outcome outcome = std::move(judge.judge(item).front());
    if (!isSameFault(outcome, best.outcome))
      return false;
    pin(candidate, outcome);
    best = {std::move(candidate), pipeline, std::move(outcome)};
    return true;
  }

  Failure best;
  RemoteJudge &judge;
  function_ref<bool()> isCancelled;
  Backends backends{};
  bool keepsDeadOps = false;
};

} // namespace

std::string gistOf(StringRef message) {
  std::string gist;
  bool isQuoted = false;
  for (char each : message) {
    isQuoted ^= each == '\'';
    if (!isQuoted && llvm::isAlpha(each))
      gist += each;
  }
  return gist;
}

Failure reduce(Failure failure, RemoteJudge &judge, function_ref<bool()> isCancelled) {
  return Reducer(std::move(failure), judge, isCancelled).run();
}

Outcome replay(const Failure &failure, RemoteJudge &judge, const Backends &backends) {
  Case item(failure.program, failure.pipeline);
  item.inputs = inputsPerCandidate;
  item.backends = backends;
  // Compiled code and drivers can leave a process in any state; a pass and the interpreter do not.
  if (failure.outcome.pass.empty())
    judge.restart();
  return std::move(judge.judge(item).front());
}

} // namespace lockstep
