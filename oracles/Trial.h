// What a judge keeps while it works. Only its own files need this.
#pragma once

#include "oracles/Blame.h"
#include "oracles/Judge.h"

namespace lockstep {

/// A backend in one configuration, opened when first needed.
struct Judge::Engine {
  size_t index;
  BackendKind kind;
  std::string label;
  bool optimizes = false;
  std::unique_ptr<Backend> backend;
  std::string whyMissing;
};

/// One task on its way to an outcome.
struct Judge::Trial {
  const Program &source() const {
    return lowered && lowered->wrapped ? *lowered->wrapped : *task->program;
  }

  /// Whether what some passes made of the source has the fault that the outcome names.
  std::optional<bool> showsFault(const Compiled &compiled) const {
    if (outcome.verdict != Verdict::InvalidIR)
      return departsFrom(*expectation, compiled, lowered->isVulkanCode);
    const auto *failure = std::get_if<CompileFailure>(&compiled);
    return failure && failure->kind == CompileFailure::InvalidIR;
  }

  /// A backend may have gone the way that the interpreter did not. If that way is wrong, it becomes
  /// the interpreter's execution.
  bool failsOnOtherChoice() {
    if (!isInterpreted())
      return false;
    expectation->firstChoice = true;
    std::optional<Execution> other = llvm::expectedToOptional(
        interpret(lowered->program.function(), *expectation, lowered->isVulkanCode));
    expectation->firstChoice = other && other->mismatch;
    if (expectation->firstChoice)
      executions.front() = std::move(*other);
    return expectation->firstChoice;
  }

  /// Right results are of interest only once they are shown to someone. Without them, a batch stays
  /// in the caches.
  void keep(Execution execution) {
    if (task->scrutiny == Scrutiny::Pass && !execution.mismatch)
      execution.results = {};
    executions.push_back(std::move(execution));
  }

  bool isInterpreted() const { return !executions.empty() && executions.front().kind == Interp; }
  bool isInterpretedWrong() const { return isInterpreted() && executions.front().mismatch; }

  /// Without `interp` among the backends, the interpreter still has a say once another one fails.
  /// Gives whether it finds the lowered code right, which is then in `aside`.
  bool interpretAside() {
    if (!std::exchange(hasAsked, true) && !isHeavy)
      aside = llvm::expectedToOptional(
          interpret(lowered->program.function(), *expectation, lowered->isVulkanCode));
    if (aside && aside->mismatch)
      aside.reset();
    return aside.has_value();
  }

  void refuse(std::string reason) {
    outcome.verdict = Verdict::Unsupported;
    outcome.message = std::move(reason);
  }

  const Task *task;
  size_t index;
  Census census;
  Outcome outcome;
  std::optional<Lowered> lowered;
  std::optional<Expectation> expectation;
  bool isHeavy = false;
  std::array<std::unique_ptr<Executable>, 3> executables;
  /// Whether the Vulkan device runs the source, since the lowered code is no longer SPIR-V.
  bool deviceRunsSource = false;
  std::vector<Execution> executions;
  std::optional<Execution> aside;
  bool hasAsked = false;
};

} // namespace lockstep
