#include "oracles/Judge.h"

#include "backends/Rewrites.h"
#include "backends/Worker.h"
#include "oracles/Boundary.h"
#include "oracles/Graphs.h"
#include "oracles/SparseBoundary.h"
#include "oracles/Trial.h"
#include "oracles/Widening.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Above this much work per input, -O0 code is too slow to be worth running.
constexpr uint64_t maxUnoptimizedElements = 1 << 20;

/// On small programs the passes need a few megabytes, the first time that they run.
constexpr unsigned frugalMegabytes = 32;

/// Names the pattern at work to the worker, in case it dies there.
void announce(StringRef pattern, Operation *op, function_ref<void()> attempt) {
  Place place = placeOf(op->getLoc());
  Attempt outer = Worker::enterPattern({pattern.str(), {place.line, place.column}});
  attempt();
  Worker::enterPattern(outer);
}

/// Whether the SPIR-V validator objects to something that only a binary has. MLIR has verified the
/// rest, and it is the serializer that numbers values, declares types and lays out blocks.
bool isAboutSerialization(StringRef complaint) {
  return llvm::any_of(std::array{"basic block", "OpPhi", "Id is 0", "Duplicate non-aggregate type"},
                      [&](StringRef sign) { return complaint.contains(sign); });
}

} // namespace

std::unique_ptr<Compiler> makeCompiler(MLIRContext *context, const Toolchain &toolchain) {
  if (toolchain.opt.empty())
    return makeLinkedCompiler(context, {.reusesPasses = toolchain.plugins.empty()});
  return makeOutsideCompiler(context, toolchain.opt, toolchain.plugins, toolchain.timeoutSeconds);
}

Judge::Judge(MLIRContext *context, Toolchain tools)
    : lowerer(makeCompiler(context, tools)), finisher(makeLinkedCompiler(context)),
      context(context), toolchain(std::move(tools)) {
  engines.push_back({0, Cpu, "cpu -O0"});
  engines.push_back({1, Cpu, "cpu -O2", /*optimizes=*/true});
  engines.push_back({2, Vulkan, "vulkan"});
}

Judge::~Judge() = default;

void Judge::open(Engine &engine) {
  if (engine.backend || !engine.whyMissing.empty())
    return;
  auto opened = engine.kind == Cpu ? makeCpuBackend(context, engine.optimizes)
                                   : makeVulkanBackend(context, toolchain.device);
  if (llvm::Error error = std::move(opened).moveInto(engine.backend))
    engine.whyMissing = llvm::toString(std::move(error));
}

llvm::Expected<Backend &> Judge::backend(BackendKind kind) {
  Engine &engine = *llvm::find_if(engines, [&](const Engine &each) { return each.kind == kind; });
  OnBackend guard(kind, std::nullopt);
  open(engine);
  if (!engine.backend)
    return llvm::createStringError(engine.whyMissing);
  return *engine.backend;
}

llvm::Expected<std::string> Judge::describe(BackendKind kind) {
  if (kind == Interp)
    return "the reference interpreter, on the lowered IR";
  llvm::Expected<Backend &> opened = backend(kind);
  if (!opened)
    return opened.takeError();
  return opened->describe();
}

void Judge::lower(Trial &trial) {
  Worker::enterItem(trial.index);
  const Program &written = *trial.task->program;
  const Census &census = trial.census;
  std::optional<RewriteWatch> watch;
  if (trial.task->scrutiny != Scrutiny::Pass)
    watch.emplace(context, announce);
  std::variant<Lowered, CompileFailure> result =
      lowerer.lower(written, census, trial.task->pipeline);
  watch.reset();
  if (auto *failure = std::get_if<CompileFailure>(&result))
    trial.outcome = outcomeOf(*failure, written);
  trial.outcome.tally.ops = census.ops;
  if (trial.outcome.verdict == Verdict::InvalidIR)
    blameRewrite(trial, /*isPlaceCertain=*/true);
  if (!std::holds_alternative<Lowered>(result))
    return;
  const Lowered &lowered = trial.lowered.emplace(std::get<Lowered>(std::move(result)));
  trial.outcome.tally.vectorized =
      census.has("linalg") && !hasVectors(*written.module) && hasVectors(*lowered.program.module);
}

/// Runs the reference, and interprets the lowered code.
void Judge::interpretBoth(Trial &trial) {
  if (!trial.lowered)
    return;
  Worker::enterItem(trial.index);
  const Program &written = *trial.task->program;
  const Lowered &lowered = *trial.lowered;
  if (llvm::Error error = expect(written, lowered, trial.task->inputs).moveInto(trial.expectation))
    return trial.refuse(llvm::toString(std::move(error)));
  trial.outcome.tally += trial.expectation->tally;
  trial.isHeavy = std::max<uint64_t>(trial.census.elements, trial.expectation->inputs[0].size()) >
                  maxUnoptimizedElements;

  if (!trial.task->backends[Interp])
    return;
  if (trial.isHeavy && trial.task->backends[Cpu])
    return trial.outcome.skipped.push_back(
        {"interp", "the tensors are too large to interpret twice"});
  auto execution = interpret(lowered.program.function(), *trial.expectation, lowered.isVulkanCode);
  if (execution)
    trial.keep(std::move(*execution));
  else
    trial.outcome.skipped.push_back({"interp", llvm::toString(execution.takeError())});
}

void Judge::prepare(Trial &trial, Engine &engine) {
  bool isWanted = engine.kind == Vulkan ||
                  (engine.optimizes ? trial.task->optimize || trial.isHeavy : !trial.isHeavy);
  if (!trial.expectation || !trial.task->backends[engine.kind] || !isWanted ||
      isFinding(trial.outcome.verdict))
    return;
  // What else wrong code gives is of interest only once it is shown to someone.
  if (trial.task->scrutiny == Scrutiny::Pass && !trial.executions.empty() &&
      trial.executions.front().mismatch)
    return;
  OnBackend guard(engine.kind, trial.index);
  open(engine);
  if (!engine.backend)
    return trial.outcome.skipped.push_back({engine.label, engine.whyMissing});

  ModuleOp module = *trial.lowered->program.module;
  if (engine.kind == Vulkan && trial.census.has("spirv") && Census(module).has("llvm")) {
    trial.deviceRunsSource = true;
    module = *trial.source().module;
  }
  std::variant<Program, CompileFailure> loops = CompileFailure();
  if (engine.kind == Vulkan && trial.census.hasSparseTensors)
    if (std::string passes = loopsOnly(trial.task->pipeline); !passes.empty())
      loops = lowerer.compile(trial.source(), passes);
  if (auto *program = std::get_if<Program>(&loops))
    module = *program->module;
  Prepared prepared = prepareOn(*engine.backend, finisher, module, trial.expectation->signature);
  auto *failure = std::get_if<CompileFailure>(&prepared);
  auto isSourceInvalid = [&] {
    Prepared source =
        prepareOn(*engine.backend, finisher, *trial.source().module, trial.expectation->signature);
    const auto *own = std::get_if<CompileFailure>(&source);
    return own && own->kind == CompileFailure::InvalidIR;
  };
  if (!failure) {
    trial.executables[engine.index] = std::get<0>(std::move(prepared));
  } else if (failure->kind == CompileFailure::Declined ||
             (engine.kind == Vulkan && trial.deviceRunsSource) ||
             (trial.census.has(engine.kind == Vulkan ? "spirv" : "llvm") && isSourceInvalid())) {
    trial.outcome.skipped.push_back({engine.label, failure->message});
  } else {
    Tally tally = trial.outcome.tally;
    bool isLayout = engine.kind == Vulkan && isAboutSerialization(failure->message);
    failure->pass = isLayout ? "serialize-spirv" : lastPassOf(trial.task->pipeline);
    trial.outcome = outcomeOf(*failure, *trial.task->program);
    trial.outcome.backend = backendNames[engine.kind];
    trial.outcome.tally = tally;
  }
}

/// Links and runs. If linking fails, each half is tried apart.
void Judge::link(MutableArrayRef<Trial> trials, Engine &engine) {
  SmallVector<Executable *> executables;
  for (Trial &trial : trials)
    if (Executable *executable = trial.executables[engine.index].get())
      executables.push_back(executable);
  if (executables.empty())
    return;
  std::string error;
  {
    OnBackend guard(engine.kind,
                    trials.size() == 1 ? std::optional(trials[0].index) : std::nullopt);
    error = llvm::toString(engine.backend->link(executables));
  }
  if (!error.empty() && trials.size() > 1) {
    size_t half = trials.size() / 2;
    for (MutableArrayRef<Trial> part : {trials.take_front(half), trials.drop_front(half)}) {
      for (Trial &trial : part)
        if (std::exchange(trial.executables[engine.index], nullptr))
          prepare(trial, engine);
      link(part, engine);
    }
    return;
  }
  for (Trial &trial : trials) {
    if (trial.executables[engine.index] && error.empty())
      execute(trial, engine);
    else if (trial.executables[engine.index])
      trial.outcome.skipped.push_back({engine.label, error});
    trial.executables[engine.index].reset();
  }
}

void Judge::execute(Trial &trial, Engine &engine) {
  const Expectation &expectation = *trial.expectation;
  Execution execution = {engine.kind, engine.label};
  // Inputs on which the lowered code is undefined must not run.
  bool runsLowered = !(engine.kind == Vulkan && trial.deviceRunsSource);
  bool isGuided = runsLowered && (trial.isInterpreted() || trial.aside);
  if (isGuided)
    execution.rows = trial.aside ? trial.aside->rows : trial.executions.front().rows;
  else
    llvm::append_range(execution.rows, llvm::seq<uint32_t>(expectation.inputs.size()));

  Worker::enterItem(trial.index);
  std::optional<Widening> widening;
  if (std::optional<Environment> wider = engine.backend->widen(expectation.environment))
    widening.emplace(*wider, trial.source().function(), expectation);
  // If nothing is compared with the host's tighter sets, they must not count.
  if (widening && (trial.executions.empty() || !widening->isHarmless())) {
    uint64_t constrained = widening->keepDefined(execution.rows);
    if (trial.executions.empty() && !execution.rows.empty())
      trial.outcome.tally.constrained = constrained;
  }
  if (execution.rows.empty())
    return trial.outcome.skipped.push_back({engine.label, "no input is defined there"});
  Rows some;
  if (execution.rows.size() < expectation.inputs.size())
    for (uint32_t row : execution.rows)
      some.append(expectation.inputs[row]);

  OnBackend guard(engine.kind, trial.index);
  if (llvm::Error error = trial.executables[engine.index]
                              ->run(some.empty() ? expectation.inputs : some)
                              .moveInto(execution.results)) {
    execution.mismatch = {.row = execution.rows.front(),
                          .failure = llvm::toString(std::move(error))};
    execution.rows.clear();
  }
  if (widening)
    widening->compare(execution);
  else
    compare(execution, expectation,
            [&](size_t index) { return expectation.allowed[execution.rows[index]]; });
  if (execution.mismatch && runsLowered && !isGuided && trial.interpretAside() &&
      trial.aside->rows.size() < expectation.inputs.size())
    return execute(trial, engine);
  trial.keep(std::move(execution));
}

void Judge::runAll(MutableArrayRef<Trial> trials) {
  lowerer.prefetch(llvm::map_to_vector(trials, [](const Trial &trial) {
    return Lowerer::Job{trial.task->program, trial.task->pipeline};
  }));
  // Stage by stage, the code stays in the caches, and a pass that crashes wastes the least.
  bool isFrugal = toolchain.opt.empty() &&
                  llvm::all_of(trials, [](const Trial &trial) { return trial.task->isFrugal; });
  if (isFrugal)
    Worker::limitGrowth(frugalMegabytes + trials.size() / 4);
  for (Trial &trial : trials)
    lower(trial);
  if (isFrugal)
    Worker::limitGrowth(std::nullopt);
  // Only passes need it. The rest allocates much that it never touches.
  Worker::fillMemory(false);
  for (Trial &trial : trials)
    interpretBoth(trial);
  Worker::fillMemory(true);
  for (Engine &engine : engines)
    for (Trial &trial : trials)
      prepare(trial, engine);
  Worker::fillMemory(false);
  for (Engine &engine : engines)
    link(trials, engine);
  Worker::fillMemory(true);
}

std::vector<Outcome> Judge::judge(ArrayRef<Task> tasks) {
  std::vector<Trial> trials;
  trials.reserve(tasks.size());
  for (const Task &task : tasks)
    trials.push_back({&task, task.item, Census(*task.program->module)});
  runAll(trials);
  SmallVector<Lowerer::Job> wrong;
  for (const Trial &trial : trials)
    if (trial.isInterpretedWrong() && !trial.isHeavy)
      wrong.emplace_back(&trial.source(), trial.task->pipeline);
  lowerer.prefetchPrefixes(wrong);
  std::vector<Outcome> outcomes;
  for (Trial &trial : trials) {
    conclude(trial);
    outcomes.push_back(std::move(trial.outcome));
  }
  return outcomes;
}

llvm::Expected<Results> Judge::run(const Task &task, BackendKind backend) {
  Task single = task;
  single.backends = {true, backend == Cpu, backend == Vulkan};
  single.optimize = false;
  single.scrutiny = Scrutiny::Pattern;
  Trial trial = {&single, 0, Census(*task.program->module)};
  runAll(trial);
  if (trial.outcome.verdict != Verdict::Ok)
    return llvm::createStringError(trial.outcome.message);
  for (const Execution &execution : trial.executions) {
    if (execution.rows.empty())
      return llvm::createStringError(execution.mismatch
                                         ? "the lowered code gives " + execution.mismatch->failure
                                         : "the lowered code is undefined on this input");
    if (execution.kind != backend)
      continue;
    const Expectation &expectation = *trial.expectation;
    Layout layout = expectation.signature.layout();
    Results results = {expectation.writtenResults, execution.results[0].vec(), layout};
    Runs words = layout.runsOf(expectation.signature.results);
    // Wrong code can give a word that is no value of the narrow type. It is then shown as it is.
    if (fitsRuns(results.row, layout.runsOf(results.types)))
      convertRow(results.row, words, layout.runsOf(results.types));
    else
      results.types = expectation.signature.results;
    return results;
  }
  return llvm::createStringError(trial.outcome.skipped.back().value);
}

} // namespace lockstep
