#include "fuzz/campaign/Knowledge.h"

#include "fuzz/reduce/Cause.h"

using namespace mlir;

namespace lockstep {

std::string Knowledge::explain(size_t lowering, const Program &program,
                               const Outcome &outcome) const {
  if (!outcome.crashSite.empty())
    return findingLike(lowering, outcome);
  Target target(*program.module);
  std::string symptom = symptomOf(outcome);
  std::string id;
  // The op that the verdict names counts most; else the last op that is known to fail.
  program.module.get().getBodyRegion().walk([&](Operation *op) {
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

void DeclineCounts::addConverted(const llvm::DenseMap<Feature, uint32_t> &counts) {
  for (auto [feature, count] : counts)
    converted[feature] += count;
}

FeatureSet DeclineCounts::declined() const {
  FeatureSet features;
  for (auto [feature, count] : refused)
    if (count > converted.lookup(feature))
      features.insert(feature);
  return features;
}

} // namespace lockstep
