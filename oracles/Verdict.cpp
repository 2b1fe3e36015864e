// Turns what a judge has seen of a program into a verdict, and names who is at fault.
#include "backends/Pipeline.h"
#include "oracles/Explain.h"
#include "oracles/Graphs.h"
#include "oracles/Trial.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Tracing a fault to its pattern takes time in the square of the ops.
constexpr uint64_t maxTracedOps = 256;

void accuse(Outcome &outcome, const Culprit &culprit, const Program &written) {
  outcome.pass = culprit.pass;
  outcome.isIndirect = !sharesOps(written, culprit.before);
}

void pointAt(Outcome &outcome, Place place, const Program &program) {
  outcome.place = place;
  if (Operation *op = opAt(program, place))
    outcome.op = op->getName().getStringRef();
}

} // namespace

Outcome outcomeOf(const CompileFailure &failure, const Program &program) {
  constexpr std::array verdicts = {Verdict::Unsupported, Verdict::InvalidIR, Verdict::Crash,
                                   Verdict::Timeout};
  Outcome outcome = {
      .verdict = verdicts[failure.kind], .message = failure.message, .pass = failure.pass};
  pointAt(outcome, placeOf(failure.location), program);
  return outcome;
}

/// If the lowered IR is wrong as interpreted, a pass of the pipeline is at fault. Otherwise it is a
/// pass with which the backend finished it, or else the backend itself.
void Judge::blame(Trial &trial, const Execution &culprit) {
  const Lowered &lowered = *trial.lowered;
  const Expectation &expectation = *trial.expectation;
  if (culprit.kind == Vulkan && trial.deviceRunsSource)
    return;
  // Without the interpreter's word, the pipeline is the likelier cause.
  bool isPipelineWrong = trial.isInterpreted() ? culprit.kind == Interp : !trial.interpretAside();
  bool isChoice = !isPipelineWrong && culprit.kind == Cpu &&
                  mayGive(lowered.program.function(), expectation, culprit);
  if (isPipelineWrong || isChoice) {
    std::optional<Culprit> first;
    if (expandStages(llvm::cantFail(parseStages(trial.task->pipeline))).size() > 1 &&
        !trial.isHeavy)
      first = firstFaultyPass(lowerer, trial.source(), *trial.task->program, trial.task->pipeline,
                              [&](const Compiled &each) { return trial.showsFault(each); });
    if (first)
      accuse(trial.outcome, *first, *trial.task->program);
    else
      trial.outcome.pass = lastPassOf(trial.task->pipeline);
    trial.outcome.isGuess = first ? first->isGuess : isChoice;
    return blameRewrite(trial, /*isPlaceCertain=*/culprit.mismatch->location != nullptr);
  }
  Engine &engine =
      *llvm::find_if(engines, [&](const Engine &each) { return each.label == culprit.label; });
  OnBackend guard(culprit.kind, trial.index);
  auto departs = [&](const Compiled &each) {
    return departsFrom(expectation, each, /*isVulkanCode=*/culprit.kind == Vulkan);
  };
  // Code that Vulkan leaves more open than the host departs before any pass has run.
  if (culprit.kind == Vulkan && departs(lowered.program.clone()) == true)
    return;
  std::string finishing = finishingPipelineOn(*engine.backend, finisher, *lowered.program.module,
                                              expectation.signature);
  if (std::optional<Culprit> first =
          firstFaultyPass(finisher, lowered.program, lowered.program, finishing, departs))
    accuse(trial.outcome, *first, *trial.task->program);
}

void Judge::blameRewrite(Trial &trial, bool isPlaceCertain) {
  Outcome &outcome = trial.outcome;
  Scrutiny scrutiny = trial.task->scrutiny;
  if (scrutiny == Scrutiny::Pass || !toolchain.opt.empty() || trial.isHeavy ||
      outcome.tally.ops > maxTracedOps)
    return;
  auto showsFault = [&](const Compiled &each) { return trial.showsFault(each); };
  isPlaceCertain |= outcome.tally.ops == 1 || scrutiny == Scrutiny::Reduced;
  if (std::optional<Culprit> culprit = firstFaultyPass(
          lowerer, trial.source(), *trial.task->program, trial.task->pipeline, showsFault))
    outcome.pattern =
        faultyRewrite(lowerer, *culprit, isPlaceCertain ? outcome.place : Place(), showsFault);
}

void Judge::conclude(Trial &trial) {
  Worker::enterItem(trial.index);
  Outcome &outcome = trial.outcome;
  for (const Execution &execution : trial.executions) {
    uint64_t &count = outcome.tally.checksByBackend[execution.kind];
    count = std::max<uint64_t>(count, execution.rows.size());
    outcome.tally.checks = std::max(outcome.tally.checks, count);
  }
  if (!trial.expectation || isFinding(outcome.verdict))
    return;
  if (outcome.tally.constrained == 0)
    return trial.refuse(outcome.tally.elements ? "any result is allowed on every input"
                                               : "the function has no result to compare");
  auto culprit = llvm::find_if(trial.executions,
                               [](const Execution &each) { return each.mismatch.has_value(); });
  if (culprit == trial.executions.end()) {
    // A device that ran only the source says nothing about the pipeline.
    bool ranLowered = llvm::any_of(trial.executions, [&](const Execution &each) {
      return !each.rows.empty() &&
             !(each.kind == Vulkan && trial.deviceRunsSource && trial.task->backends[Interp]);
    });
    if (!ranLowered)
      trial.refuse(outcome.skipped.empty()
                       ? "the lowered code is defined on no input that constrains it"
                       : outcome.skipped.front().backend + ": " + outcome.skipped.front().value);
    return;
  }

  outcome.backend = backendNames[culprit->kind];
  if (culprit->kind != Interp && trial.failsOnOtherChoice())
    culprit = trial.executions.begin();
  const Mismatch &mismatch = *culprit->mismatch;
  const Program &written = *trial.task->program;
  outcome.verdict = mismatch.timedOut ? Verdict::Timeout : Verdict::WrongCode;
  outcome.counterexample =
      explain(*culprit, trial.executions, *trial.expectation, written.function());
  Location output =
      outputAt(mismatch.element, written.function(), trial.expectation->signature).getLoc();
  pointAt(outcome, placeOf(mismatch.location ? mismatch.location : LocationAttr(output)), written);
  outcome.isUndefined =
      !mismatch.failure.empty() || culprit
                                       ->results[llvm::find(culprit->rows, mismatch.row) -
                                                 culprit->rows.begin()][mismatch.element]
                                       .isPoison();
  blame(trial, *culprit);
}

} // namespace lockstep
