#include "fuzz/reduce/Reducer.h"

#include "backends/Context.h"
#include "backends/Inspect.h"
#include "backends/Pipeline.h"
#include "fuzz/InputSearch.h"
#include "fuzz/KernelTraits.h"
#include "fuzz/reduce/Cause.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Besides the pinned one. A step can move the fault to other inputs.
constexpr size_t inputsPerCandidate = 48;
/// A launch of an outside tool costs as much as this many candidates in it.
constexpr size_t candidatesPerLaunch = 12;
/// What hangs for the whole time limit also hangs for this long.
constexpr unsigned secondsPerHang = 1;

void pin(const Program &program, const Outcome &outcome) {
  if (!outcome.counterexample)
    return;
  FunctionOpInterface function = program.function();
  FirstError quiet(function.getContext());
  for (auto [index, argument] : llvm::enumerate(outcome.counterexample->arguments))
    if (Attribute value = parseAttribute(argument.literal, function.getContext()))
      function.setArgAttr(index, hints::input, value);
}

/// Such a program has no excuse to take long. A step can well turn it into one that hangs.
bool isTiny(const Program &program) {
  Census census(*program.module);
  return census.ops <= 32 && census.elements <= 4096;
}

} // namespace

Case caseOf(const Program &program, const std::string &pipeline, const Failure &failure) {
  Case item(program, pipeline);
  item.seed = failure.seed;
  item.inputs = inputsPerCandidate;
  return item;
}

Failure failureOf(const Case &item, const Outcome &outcome, MLIRContext *context) {
  return {{llvm::cantFail(parseModule(item.text, context)), item.function},
          item.pipeline,
          outcome,
          item.seed};
}

Reducer::Reducer(Failure failure, RemoteJudge &judge, std::function<bool()> isCancelled)
    : judge(judge), isCancelled(std::move(isCancelled)), current{.seed = failure.seed} {
  adopt(std::move(failure.program), std::move(failure.pipeline), std::move(failure.outcome));
  endsSoon = isDefined(current.program);
}

void Reducer::shrinkOps() {
  if (current.outcome.backend == backendNames[Cpu]) {
    optimizes = !accept(current.program.clone(), current.pipeline, /*keepsInput=*/true);
    rejected.clear();
  }
  // The op that the verdict names is the best guess, and saves trying all the others.
  keepsDeadOps = false;
  if (Operation *named = opAt(current.program, current.outcome.place))
    for (const Edit &edit : narrowTo(named))
      if (std::optional<Program> narrow = draft(edit);
          narrow && accept(std::move(*narrow), current.pipeline))
        break;
  // The fault may be in an op whose result nothing uses.
  std::optional<Program> alive = draft({});
  keepsDeadOps = alive && !accept(std::move(*alive), current.pipeline);
  dropPasses();
  exhaust({opSteps()});
  dropPasses();
  dropTwin();

  current.outcome.pattern.clear();
  knowsPattern = true;
  rejected.clear();
  accept(current.program.clone(), current.pipeline, /*keepsInput=*/true);
}

void Reducer::simplifyTypes() {
  Size before = size;
  exhaust({typeSteps(), opSteps()});
  if (size < before)
    dropPasses();
}

void Reducer::polish() {
  exhaust({shapeSteps(), valueSteps()});
  dropOptions();
}

/// Applies the steps until none helps. Later groups are for what the first makes possible.
void Reducer::exhaust(ArrayRef<ArrayRef<Step>> groups) {
  for (bool isSmaller = true; std::exchange(isSmaller, false);)
    for (ArrayRef<Step> group : groups)
      for (const Step &step : group)
        isSmaller |= apply(step);
}

/// Delta debugging: tries runs of edits, and halves their length down to one.
bool Reducer::apply(const Step &step) {
  bool isSmaller = false;
  Edits edits = step.find(current.program);
  for (size_t length = step.combines ? edits.size() : 1; length > 0; length /= 2) {
    for (size_t next = 0; next < edits.size() && !isCancelled();) {
      SmallVector<Candidate> candidates;
      SmallVector<size_t> starts;
      for (; next < edits.size() && candidates.size() < width(); next += length) {
        if (auto program = draft(ArrayRef(edits).drop_front(next).take_front(length))) {
          candidates.push_back({std::move(*program), current.pipeline});
          starts.push_back(next);
        }
      }
      if (std::optional<size_t> accepted = acceptFirst(candidates, step.keepsInput)) {
        isSmaller = true;
        next = starts[*accepted];
        edits = step.find(current.program);
      }
    }
  }
  return isSmaller;
}

/// How many candidates to judge at once. Each that kills an outside tool takes launches of its own,
/// so those come in numbers only while they keep being rejected.
size_t Reducer::width() const {
  if (judge.toolchain().opt.empty())
    return 1;
  return isDeath(current.outcome) ? std::clamp<size_t>(rejectedInARow, 1, candidatesPerLaunch)
                                  : candidatesPerLaunch;
}

/// The best program with `edits`, if that is smaller.
std::optional<Program> Reducer::draft(ArrayRef<Edit> edits) {
  std::optional<Program> program = applyEdits(current.program, *trace, edits, keepsDeadOps);
  bool isBetter =
      program && sizeOf(*program) < size &&
      (!hasDegenerateKernel(*program->module) || hasDegenerateKernel(*current.program.module));
  return isBetter ? std::move(program) : std::nullopt;
}

void Reducer::dropPasses() {
  std::vector<Stage> stages = llvm::cantFail(parseStages(current.pipeline));
  for (size_t length = stages.size() / 2; length > 0; length /= 2) {
    for (size_t end = stages.size(); end > 0; end -= std::min(end, length)) {
      std::vector<Stage> fewer = stages;
      fewer.erase(fewer.begin() + ptrdiff_t(end - std::min(end, length)),
                  fewer.begin() + ptrdiff_t(end));
      if (!fewer.empty() && accept(current.program.clone(), toPipeline(fewer), /*keepsInput=*/true))
        stages = std::move(fewer);
    }
  }
}

/// Our twin of one of MLIR's pipelines is blamed as a whole only for what follows our pass in it.
void Reducer::dropTwin() {
  std::vector<Stage> stages = llvm::cantFail(parseStages(current.pipeline));
  std::string twin = current.outcome.pass;
  if (stages.empty() || stages.back().pass != twin || !StringRef(twin).starts_with(twinPrefix) ||
      expandStages(stages.back()).size() == 1)
    return;
  current.outcome.pass = stages.back().pass = twin.substr(twinPrefix.size());
  if (!accept(current.program.clone(), toPipeline(stages), /*keepsInput=*/true))
    current.outcome.pass = twin;
}

void Reducer::dropOptions() {
  std::vector<Stage> stages = llvm::cantFail(parseStages(current.pipeline));
  for (Stage &stage : stages) {
    // Values with spaces in them stay whole.
    if (StringRef(stage.options).find_first_of("{\"'") != StringRef::npos)
      continue;
    std::string all = stage.options;
    SmallVector<StringRef> kept;
    llvm::SplitString(all, kept);
    for (size_t index = kept.size(); index-- > 0;) {
      SmallVector<StringRef> fewer = kept;
      fewer.erase(fewer.begin() + index);
      stage.options = llvm::join(fewer, " ");
      if (accept(current.program.clone(), toPipeline(stages), /*keepsInput=*/true))
        kept = std::move(fewer);
    }
    stage.options = llvm::join(kept, " ");
  }
}

bool Reducer::accept(Program program, const std::string &pipeline, bool keepsInput) {
  Candidate candidate = {std::move(program), pipeline};
  return acceptFirst(candidate, keepsInput).has_value();
}

std::optional<size_t> Reducer::acceptFirst(MutableArrayRef<Candidate> candidates, bool keepsInput) {
  const Outcome &fault = current.outcome;
  std::vector<Case> cases;
  SmallVector<std::pair<size_t, uint64_t>> origins;
  for (auto [position, candidate] : llvm::enumerate(candidates)) {
    Case item = caseOf(candidate.program, candidate.pipeline, current);
    // Compiled code may die on some inputs only, and does not tell which.
    bool needsSearch =
        fault.counterexample ? !keepsInput : isDeath(fault) && !fault.backend.empty();
    item.inputs = needsSearch ? item.inputs : pinnedRows;
    item.backends = backendsShowing(fault);
    item.optimizes = optimizes;
    // Many steps make a loop endless.
    item.isPatient = !endsSoon;
    item.scrutiny = knowsPattern ? Scrutiny::Reduced : Scrutiny::Pass;
    item.seconds =
        fault.verdict == Verdict::Timeout || isTiny(candidate.program) ? secondsPerHang : 0;
    item.isFrugal =
        readsStrayMemory(fault) && item.seconds != 0 && judge.toolchain().plugins.empty();
    uint64_t hash = llvm::xxh3_64bits(item.pipeline + item.text) >> 1;
    if (isCancelled() || rejected.contains(hash))
      continue;
    cases.push_back(std::move(item));
    origins.emplace_back(position, hash);
  }
  std::vector<Outcome> outcomes = isDeath(fault) ? judge.judgeAside(cases) : judge.judge(cases);
  for (auto [item, origin, outcome] : llvm::zip(cases, origins, outcomes)) {
    if (isSameFault(outcome)) {
      // The worker has verified the text, since verifiers too can crash. Parsing fills in defaults.
      Program program = {
          llvm::cantFail(parseModule(item.text, current.program.module->getContext())),
          item.function};
      bool isOtherProgram = item.text != serializeModule(*current.program.module);
      // A candidate must not count as smaller for lack of the input that it is about to get.
      pin(program, outcome);
      // Wrong code is only ever found on a defined input.
      if (!isOtherProgram ||
          (sizeOf(program) < size && (outcome.counterexample || !endsSoon || isDefined(program)))) {
        adopt(std::move(program), item.pipeline, std::move(outcome));
        onProgress();
        rejectedInARow = 0;
        return origin.first;
      }
    }
    rejected.insert(origin.second);
    ++rejectedInARow;
  }
  return std::nullopt;
}

bool Reducer::isSameFault(const Outcome &outcome) const {
  const Outcome &fault = current.outcome;
  if (outcome.verdict != fault.verdict ||
      (!fault.counterexample && signOf(outcome) != signOf(fault)))
    return false;
  // What only a backend's verifier rejects is put down to the last pass, until fewer passes tell.
  if (fault.verdict == Verdict::InvalidIR && !fault.backend.empty())
    return outcome.backend == fault.backend;
  // While ops go, poison may turn from undefined behaviour further on into a result of its own.
  if (knowsPattern &&
      (outcome.isUndefined != fault.isUndefined ||
       (!fault.pattern.empty() && familyOf(outcome.pattern) != familyOf(fault.pattern))))
    return false;
  if (fault.isGuess && !knowsPattern)
    return !outcome.pass.empty();
  return outcome.pass == fault.pass && (!fault.pass.empty() || outcome.backend == fault.backend);
}

void Reducer::adopt(Program program, std::string pipeline, Outcome outcome) {
  pin(program, outcome);
  current = {std::move(program), std::move(pipeline), std::move(outcome), current.seed};
  size = sizeOf(current.program);
  trace.emplace(current.program);
}

std::optional<Failure> replay(const Failure &failure, RemoteJudge &judge, const Backends &backends,
                              bool isHasty) {
  // A pass that reads memory that it never wrote does not fail every time.
  constexpr unsigned attempts = 3;
  Case item = caseOf(failure.program, failure.pipeline, failure);
  item.scrutiny = Scrutiny::Reduced;
  item.seconds = isHasty && isTiny(failure.program) ? secondsPerHang : 0;
  // A fresh process is quick to start with the interpreter alone, and the other backends then only
  // add what they give.
  bool interpSuffices = failure.outcome.backend == backendNames[Interp];
  item.backends = interpSuffices ? backendsShowing(failure.outcome) : backends;
  for (unsigned attempt = 0; attempt < attempts; ++attempt) {
    Failure again = failure.clone();
    again.outcome = judge.judgeAfresh(item);
    if (!isFinding(again.outcome.verdict))
      continue;
    if (std::exchange(item.backends, backends) != backends)
      if (Outcome fuller = std::move(judge.judge(item).front());
          fuller.verdict == again.outcome.verdict && fuller.pass == again.outcome.pass)
        again.outcome = std::move(fuller);
    pin(again.program, again.outcome);
    return again;
  }
  return std::nullopt;
}

} // namespace lockstep
