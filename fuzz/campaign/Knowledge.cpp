#include "fuzz/campaign/Knowledge.h"

#include "backends/Inspect.h"
#include "fuzz/reduce/Cause.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The ops that `op` lies in, holds or takes its values from. Empty if that could be any, through
/// memory, a call or a jump.
DenseSet<Operation *> influencesOn(Operation *op) {
  DenseSet<Operation *> found;
  SmallVector<Operation *> pending = {op};
  while (!pending.empty()) {
    Operation *outer = pending.pop_back_val();
    if (found.contains(outer))
      continue;
    if (!isMemoryEffectFree(outer) || !isa<FunctionOpInterface>(outer->getParentOp()) ||
        !outer->getBlock()->isEntryBlock())
      return {};
    outer->walk([&](Operation *inner) {
      found.insert(inner);
      for (Value operand : inner->getOperands())
        if (Operation *source = operand.getDefiningOp(); source && !outer->isAncestor(source))
          pending.push_back(source);
    });
  }
  found.insert(op->getParentOp());
  return found;
}

} // namespace

bool Knowledge::avoids(const std::string &id, uint64_t number) const {
  auto period = periods.find(id);
  return period != periods.end() && (number + llvm::xxh3_64bits(id)) % period->second != 0;
}

std::vector<FeatureSet> Knowledge::avoidedIn(uint64_t number) const {
  std::vector<FeatureSet> avoided = declined;
  for (auto [features, lessons] : llvm::zip(avoided, findings))
    for (const auto &[key, id] : lessons)
      if (avoids(id, number))
        features.insert(key.first);
  return avoided;
}

std::string Knowledge::explain(size_t lowering, const Program &program,
                               const Outcome &outcome) const {
  // The place or the last words of a crash tell its finding. A frequent one is worth tracing to
  // more kinds of op.
  if (std::string id =
          isDeath(outcome) && !signOf(outcome).empty() ? findingLike(lowering, outcome) : "";
      !id.empty() && !(periods.contains(id) && periods.at(id) > 1))
    return id;
  Target target(*program.module);
  std::string symptom = symptomOf(outcome);
  Operation *named = opAt(program, outcome.place);
  DenseSet<Operation *> suspects =
      named && isComputation(named) ? influencesOn(named) : DenseSet<Operation *>();
  std::string id;
  // The op that the verdict names counts most; else the last op that is known to fail.
  program.module.get().getBodyRegion().walk([&](Operation *op) {
    if (!suspects.empty() && !suspects.contains(op))
      return WalkResult::advance();
    Feature kind = target.featuresOf(op).kind;
    auto known = llvm::find_if(findings[lowering], [&](const auto &finding) {
      return isOfKind(kind, finding.first.first) && finding.first.second == symptom;
    });
    if (known == findings[lowering].end())
      return WalkResult::advance();
    id = known->second;
    return placeOf(op->getLoc()) == outcome.place ? WalkResult::interrupt() : WalkResult::advance();
  });
  return id;
}

std::string Knowledge::findingLike(size_t lowering, const Outcome &outcome) const {
  std::string symptom = symptomOf(outcome);
  for (const auto &[key, id] : findings[lowering])
    if (key.second == symptom)
      return id;
  return "";
}

void Knowledge::learn(const Lesson &lesson) {
  findings[lesson.lowering].try_emplace({lesson.kind, lesson.symptom}, lesson.id);
  ids.insert(lesson.id);
}

unsigned FailureRate::period() const {
  // Each finding may cost one program in this many.
  constexpr uint64_t programsPerFailure = 400;
  constexpr uint64_t longest = 64;
  return std::clamp<uint64_t>(
      llvm::bit_floor(programsPerFailure * std::max<uint64_t>(failed, 1) / (exposed + 16)), 1,
      longest);
}

void DeclineCounts::addConverted(const llvm::DenseMap<Feature, uint32_t> &counts) {
  for (auto [feature, count] : counts)
    converted[feature] += count;
}

FeatureSet DeclineCounts::declined() const {
  // A few declines may have had another reason, and what is avoided can hardly clear itself.
  constexpr uint64_t doubt = 5;
  FeatureSet features;
  for (auto [feature, count] : refused)
    if (count > 2 * converted.lookup(feature) + doubt)
      features.insert(feature);
  return features;
}

} // namespace lockstep
