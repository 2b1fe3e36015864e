#include "oracles/Blame.h"

#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "backends/Rewrites.h"
#include "oracles/Graphs.h"
#include "reference/Interpreter.h"

#include "llvm/ADT/SetOperations.h"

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

using Kinds = DenseSet<OperationName>;

Kinds kindsOf(const Program &program) {
  Kinds kinds;
  program.module.get()->walk([&](Operation *op) {
    if (isComputation(op))
      kinds.insert(op->getName());
  });
  return kinds;
}

/// A pass since the last IR that was seen to be right, with the kinds of ops that it did away with.
struct Suspect {
  Culprit culprit;
  Kinds lowered;
};

Culprit choose(MutableArrayRef<Suspect> suspects, const Program &written, Lowerer &lowerer,
               FaultTest isFaulty) {
  Kinds own = kindsOf(written);
  auto involved = llvm::filter_to_vector(llvm::make_pointer_range(suspects), [&](Suspect *each) {
    return llvm::any_of(each->lowered, [&](OperationName kind) { return own.contains(kind); });
  });
  // A pass that breaks the last right IR by itself needs no guess.
  Program &right = suspects.front().culprit.before;
  if (involved.size() > 1)
    for (Suspect *each : involved)
      if (isFaulty(lowerer.compile(right, each->culprit.pipeline)) == true)
        return {each->culprit.pass, each->culprit.pipeline, std::move(right)};
  Suspect *chosen = involved.empty()
                        ? llvm::find_if(suspects.drop_back(),
                                        [](const Suspect &each) { return !each.lowered.empty(); })
                        : involved.back();
  chosen->culprit.isGuess = involved.size() > 1;
  return std::move(chosen->culprit);
}

} // namespace

std::optional<bool> departsFrom(const Expectation &expectation, const Compiled &compiled,
                                bool isVulkanCode) {
  const auto *program = std::get_if<Program>(&compiled);
  std::optional<Execution> execution =
      program ? llvm::expectedToOptional(interpret(program->function(), expectation, isVulkanCode))
              : std::nullopt;
  return execution ? std::optional(execution->mismatch.has_value()) : std::nullopt;
}

std::string lastPassOf(StringRef pipeline) {
  std::vector<Stage> stages = llvm::cantFail(parseStages(pipeline));
  llvm::erase_if(stages,
                 [](const Stage &stage) { return stage.pass == "reconcile-unrealized-casts"; });
  return stages.empty() ? "" : stages.back().pass;
}

bool sharesOps(const Program &a, const Program &b) {
  return llvm::set_intersects(kindsOf(a), kindsOf(b));
}

bool mayGive(FunctionOpInterface lowered, const Expectation &expectation,
             const Execution &execution) {
  const Mismatch &mismatch = *execution.mismatch;
  Signature signature = withShapesOf(lowered, expectation.signature);
  auto interpreter = llvm::expectedToOptional(
      Interpreter::decode(lowered, {.indexWidth = expectation.environment.indexWidth},
                          signature.arguments, signature.results));
  constexpr uint64_t fuel = 1 << 22;
  if (!mismatch.failure.empty() || !interpreter ||
      (*interpreter)->run(expectation.inputs[mismatch.row], fuel) != Status::Defined)
    return false;
  ArrayRef<Element> allowed = (*interpreter)->results();
  ArrayRef<Element> actual =
      execution.results[llvm::find(execution.rows, mismatch.row) - execution.rows.begin()];
  // Poison here mostly says that the reference lost track of a bound.
  return allowed.size() == actual.size() && !allowed[mismatch.element].isPoison() &&
         !firstDeparture(allowed, actual, signature.layout().runsOf(signature.results));
}

std::optional<Culprit> firstFaultyPass(Lowerer &lowerer, const Program &program,
                                       const Program &written, StringRef pipeline,
                                       FaultTest isFaulty) {
  Program current = program.clone();
  std::vector<Stage> stages = expandStages(llvm::cantFail(parseStages(pipeline)));
  lowerer.prefetchPrefixes(Lowerer::Job(&program, pipeline));
  std::vector<Suspect> suspects;
  for (auto [index, stage] : llvm::enumerate(stages)) {
    Compiled next =
        lowerer.compiler().prefersBatches()
            ? lowerer.compile(program, toPipeline(ArrayRef(stages).take_front(index + 1)))
            : lowerer.compile(current, toPipeline(stage));
    std::optional<bool> isShown = isFaulty(next);
    if (isShown == false) {
      suspects.clear();
    } else {
      Kinds lowered = kindsOf(current);
      if (const auto *after = std::get_if<Program>(&next))
        llvm::set_subtract(lowered, kindsOf(*after));
      suspects.push_back({{stage.pass, toPipeline(stage), std::move(current)}, lowered});
    }
    if (isShown == true)
      return choose(suspects, written, lowerer, isFaulty);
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
