#include "oracles/Blame.h"

#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "backends/Rewrites.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A pattern that changed the IR.
struct Rewrite {
  std::string pattern;
  Place place;
};

/// Compiles with no more than `limit` rewrites, and adds those to `done`, outer ones first.
Compiled compileUpTo(size_t limit, Lowerer &lowerer, const Program &program, StringRef pipeline,
                     std::vector<Rewrite> &done) {
  RewriteWatch watch(program.module.get().getContext(),
                     [&](StringRef pattern, Operation *op, function_ref<void()> attempt) {
                       if (done.size() >= limit)
                         return;
                       Operation *top = op;
                       while (top->getParentOp())
                         top = top->getParentOp();
                       OperationFingerPrint before(top);
                       size_t position = done.size();
                       done.push_back({shortPatternName(pattern), placeOf(op->getLoc())});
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

} // namespace

bool departsFrom(const Expectation &expectation, const Compiled &compiled, bool isVulkanCode) {
  const auto *program = std::get_if<Program>(&compiled);
  std::optional<Execution> execution =
      program ? llvm::expectedToOptional(interpret(program->function(), expectation, isVulkanCode))
              : std::nullopt;
  return execution && execution->mismatch;
}

std::optional<Culprit> firstFaultyPass(Lowerer &lowerer, const Program &program, StringRef pipeline,
                                       FaultTest isFaulty) {
  Program current = program.clone();
  for (const Stage &stage : expandStages(llvm::cantFail(parseStages(pipeline)))) {
    Compiled next = lowerer.compile(current, toPipeline(stage));
    if (isFaulty(next))
      return Culprit{stage.pass, toPipeline(stage), std::move(current)};
    if (!std::holds_alternative<Program>(next))
      break;
    current = std::get<Program>(std::move(next));
  }
  return std::nullopt;
}

std::string faultyRewrite(Lowerer &lowerer, const Culprit &culprit, Place place,
                          FaultTest isFaulty) {
  auto upTo = [&](size_t limit, StringRef pipeline) {
    std::vector<Rewrite> ignored;
    return compileUpTo(limit, lowerer, culprit.before, pipeline, ignored);
  };
  // Without its patterns, `canonicalize` only folds.
  if (isFaulty(upTo(0, "builtin.module(canonicalize{region-simplify=disabled})")))
    if (std::string op = foldingOp(culprit.before, place); !op.empty())
      return "folder of " + op;

  std::vector<Rewrite> rewrites;
  compileUpTo(SIZE_MAX, lowerer, culprit.before, culprit.pipeline, rewrites);
  bool canStop = true;
  size_t needed = *llvm::partition_point(llvm::seq(rewrites.size() + 1), [&](size_t count) {
    if (count == rewrites.size())
      return false;
    Compiled partial = upTo(count, culprit.pipeline);
    bool isShown = isFaulty(partial);
    canStop &= isShown || std::holds_alternative<Program>(partial);
    return !isShown;
  });
  if (canStop)
    return needed == 0 ? "" : rewrites[needed - 1].pattern;
  auto converter =
      llvm::find_if(rewrites, [&](const Rewrite &each) { return each.place == place; });
  return place.line == 0 || converter == rewrites.end() ? "" : converter->pattern;
}

} // namespace lockstep
