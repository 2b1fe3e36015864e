#include "oracles/Blame.h"

#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "backends/Rewrites.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The pattern that converted the op at `place`: the last that was tried on it. That holds even for
/// one that only forwards an operand, which a conversion does not show in the IR until it ends.
std::string converterOf(Place place, Lowerer &lowerer, const Culprit &culprit) {
  Operation *source = opAt(culprit.before, place);
  while (source && source->hasTrait<OpTrait::IsTerminator>() &&
         isComputation(source->getParentOp()))
    source = source->getParentOp();
  std::string last;
  if (!source)
    return last;
  RewriteWatch watch(source->getContext(),
                     [&](StringRef pattern, Operation *op, function_ref<void()> attempt) {
                       if (op->getName() == source->getName() && op->getLoc() == source->getLoc())
                         last = shortPatternName(pattern);
                       attempt();
                     });
  lowerer.compile(culprit.before, culprit.pipeline);
  return last;
}

/// Compiles with no more than `limit` patterns that change the IR, and adds those to `done`, outer
/// ones first.
Compiled compileUpTo(size_t limit, Lowerer &lowerer, const Program &program, StringRef pipeline,
                     std::vector<std::string> &done) {
  RewriteWatch watch(program.module.get().getContext(),
                     [&](StringRef pattern, Operation *op, function_ref<void()> attempt) {
                       if (done.size() >= limit)
                         return;
                       Operation *top = op;
                       while (top->getParentOp())
                         top = top->getParentOp();
                       OperationFingerPrint before(top);
                       size_t position = done.size();
                       done.push_back(shortPatternName(pattern));
                       attempt();
                       if (OperationFingerPrint(top) == before)
                         done.resize(position);
                     });
  return lowerer.compile(program, pipeline);
}

/// The name of the op at `place` if it folds, else of the last op that does; or empty.
std::string foldingOp(const Program &program, Place place) {
  Program copy = program.clone();
  FirstError quiet(copy.module->getContext());
  Operation *found = nullptr;
  copy.module->walk([&](Operation *op) {
    if (!isComputation(op) || (found && placeOf(found->getLoc()) == place))
      return;
    SmallVector<OpFoldResult> results;
    if (succeeded(op->fold(results)))
      found = op;
  });
  return found ? found->getName().getStringRef().str() : "";
}

/// Whether some kind of op is gone.
bool lowersAnOp(const Program &before, const Compiled &after) {
  DenseSet<OperationName> gone;
  before.module.get()->walk([&](Operation *op) { gone.insert(op->getName()); });
  if (const auto *program = std::get_if<Program>(&after))
    program->module.get()->walk([&](Operation *op) { gone.erase(op->getName()); });
  return !gone.empty();
}

} // namespace

std::optional<bool> departsFrom(const Expectation &expectation, const Compiled &compiled,
                                bool isVulkanCode) {
  const auto *program = std::get_if<Program>(&compiled);
  if (!program)
    return std::nullopt;
  if (auto execution =
          llvm::expectedToOptional(interpret(program->function(), expectation, isVulkanCode)))
    return execution->mismatch.has_value();
  // A pass that leaves some ops to the next one is not the reason why the IR cannot be judged.
  WalkResult casts = program->module.get()->walk(
      [](UnrealizedConversionCastOp) { return WalkResult::interrupt(); });
  return casts.wasInterrupted() ? std::optional(false) : std::nullopt;
}

std::optional<Culprit> firstFaultyPass(Lowerer &lowerer, const Program &program, StringRef pipeline,
                                       FaultTest isFaulty) {
  Program current = program.clone();
  std::vector<Stage> stages = expandStages(llvm::cantFail(parseStages(pipeline)));
  std::vector<std::string> prefixes = lowerer.prefetchPrefixes(program, stages);
  std::optional<Culprit> suspect;
  for (auto [index, stage] : llvm::enumerate(stages)) {
    Compiled next = prefixes.empty() ? lowerer.compile(current, toPipeline(stage))
                                     : lowerer.compile(program, prefixes[index]);
    std::optional<bool> isShown = isFaulty(next);
    if (isShown == false)
      suspect.reset();
    else if (!suspect && (isShown || lowersAnOp(current, next)))
      suspect = Culprit{stage.pass, toPipeline(stage), std::move(current)};
    if (isShown == true)
      return suspect;
    if (!std::holds_alternative<Program>(next))
      break;
    current = std::get<Program>(std::move(next));
  }
  return std::nullopt;
}

std::string faultyRewrite(Lowerer &lowerer, const Culprit &culprit, Place place,
                          FaultTest isFaulty) {
  auto upTo = [&](size_t limit, StringRef pipeline) {
    std::vector<std::string> ignored;
    return compileUpTo(limit, lowerer, culprit.before, pipeline, ignored);
  };
  // Without its patterns, `canonicalize` only folds.
  if (isFaulty(upTo(0, "builtin.module(canonicalize{region-simplify=disabled})")) == true)
    if (std::string op = foldingOp(culprit.before, place); !op.empty())
      return "folder of " + op;

  std::vector<std::string> rewrites;
  if (isFaulty(compileUpTo(SIZE_MAX, lowerer, culprit.before, culprit.pipeline, rewrites)) != true)
    return "";
  bool canStop = true;
  size_t needed = *llvm::partition_point(llvm::seq(rewrites.size() + 1), [&](size_t count) {
    if (count == rewrites.size())
      return false;
    Compiled partial = upTo(count, culprit.pipeline);
    std::optional<bool> isShown = isFaulty(partial);
    canStop &= isShown == true || (isShown && std::holds_alternative<Program>(partial));
    return isShown != true;
  });
  if (canStop && !rewrites.empty())
    return needed == 0 ? "" : rewrites[needed - 1];
  return converterOf(place, lowerer, culprit);
}

} // namespace lockstep
