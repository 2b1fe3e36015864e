// What a campaign has learned about the pipeline under test.
#pragma once

#include "fuzz/Steering.h"
#include "oracles/Program.h"

#include <map>
#include <set>

namespace lockstep {

/// Failures with this symptom, in programs with this kind of op, have been traced to finding `id`.
struct Lesson {
  size_t lowering;
  Feature kind;
  std::string symptom;
  std::string id;
};

/// What a batch of programs needs to know. It does not change while they run.
struct Knowledge {
  /// For each lowering.
  std::vector<FeatureSet> avoided;
  /// For each lowering, the lessons' ids by kind and symptom.
  std::vector<std::map<std::pair<Feature, std::string>, std::string>> findings;
  /// Of every finding that has a reproducer.
  std::set<std::string> ids;

  /// The id of a finding that may be the cause of `outcome`; empty if there is none.
  std::string explain(size_t lowering, const Program &program, const Outcome &outcome) const;
  /// The id of any finding with the symptom of `outcome`; empty if there is none.
  std::string findingLike(size_t lowering, const Outcome &outcome) const;
  void learn(const Lesson &lesson);

  bool operator==(const Knowledge &) const = default;
};

/// Decides, from counts, which features a pipeline declines.
class DeclineCounts {
public:
  void addConverted(const llvm::DenseMap<Feature, uint32_t> &counts);
  void addDeclined(Feature feature) { ++refused[feature]; }

  /// The features that were declined more often than converted.
  FeatureSet declined() const;

private:
  llvm::DenseMap<Feature, uint64_t> converted;
  llvm::DenseMap<Feature, uint64_t> refused;
};

} // namespace lockstep
