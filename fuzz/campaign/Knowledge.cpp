#include "fuzz/campaign/Knowledge.h"

#include "backends/Inspect.h"

using namespace mlir;

namespace lockstep {
namespace {

std::string blameOf(const Outcome &outcome) {
  return nameOf(outcome.verdict).str() + " " +
         (outcome.pass.empty() ? outcome.backend : outcome.pass);
}

} // namespace

Operation *rootOf(const Program &program, const Outcome &outcome) {
  Operation *root = opAt(program, outcome.place);
  if (root && (isComputation(root) || isa<FunctionOpInterface>(root)))
    return root;
  Operation *last = nullptr;
  program.function().walk([&](Operation *op) { last = isComputation(op) ? op : last; });
  return last ? last : root ? root : program.function().getOperation();
}

std::string Knowledge::explain(size_t lowering, const Program &program,
                               const Outcome &outcome) const {
  Target target(*program.module);
  std::string id;
  program.module.get().getBodyRegion().walk([&](Operation *op) {
    id = findingAbout(lowering, target.featuresOf(op).kind, outcome);
    return id.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
  return id;
}

std::string Knowledge::findingAbout(size_t lowering, Feature kind, const Outcome &outcome) const {
  auto known = findings[lowering].find({kind, blameOf(outcome)});
  return known == findings[lowering].end() ? "" : known->second;
}

std::string Knowledge::findingLike(size_t lowering, const Outcome &outcome) const {
  for (const auto &[key, id] : findings[lowering])
    if (key.second == blameOf(outcome))
      return id;
  return "";
}

void Knowledge::addFinding(size_t lowering, Feature kind, const Outcome &outcome,
                           const std::string &id) {
  findings[lowering].try_emplace({kind, blameOf(outcome)}, id);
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
