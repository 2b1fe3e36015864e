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
  std::vector<FeatureSet> declined;
  /// For each lowering, the lessons' ids by kind and symptom.
  std::vector<std::map<std::pair<Feature, std::string>, std::string>> findings;
  /// Of every finding that has a reproducer.
  std::set<std::string> ids;
  /// By id: one batch in this many has the kinds of op that a finding is about.
  std::map<std::string, unsigned> periods;

  /// Whether batch `number` steers around the finding.
  bool avoids(const std::string &id, uint64_t number) const;
  /// For each lowering, what batch `number` does without.
  std::vector<FeatureSet> avoidedIn(uint64_t number) const;

  /// The id of a finding that may be the cause of `outcome`; empty if there is none.
  std::string explain(size_t lowering, const Program &program, const Outcome &outcome) const;
  /// The id of any finding with the symptom of `outcome`; empty if there is none.
  std::string findingLike(size_t lowering, const Outcome &outcome) const;
  void learn(const Lesson &lesson);

  bool operator==(const Knowledge &) const = default;
};

/// Decides how often to try the ops of a finding. They may hide other faults, so they are avoided
/// only as far as the programs that fail would be too many.
struct FailureRate {
  /// The programs that were not steered around the finding, and those that had it.
  uint64_t exposed = 0;
  uint64_t failed = 0;

  /// As in `Knowledge::periods`.
  unsigned period() const;
};

/// Decides, from counts, which features a pipeline declines.
class DeclineCounts {
public:
  /// A declined op is still converted when it folds away, so its most particular feature weighs
  /// this much more than the others.
  static constexpr unsigned particularWeight = 8;

  void addConverted(const llvm::DenseMap<Feature, uint32_t> &counts);
  void addDeclined(Feature feature, unsigned weight = 1) { refused[feature] += weight; }

  /// The features that were mostly declined.
  FeatureSet declined() const;

private:
  llvm::DenseMap<Feature, uint64_t> converted;
  llvm::DenseMap<Feature, uint64_t> refused;
};

} // namespace lockstep
