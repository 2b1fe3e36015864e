// What a campaign has learned about the pipeline under test.
#pragma once

#include "fuzz/Steering.h"
#include "oracles/Program.h"

#include <map>

namespace lockstep {

/// The op that a reduced program's verdict is about: the one that it names, else the last, else the
/// function itself.
mlir::Operation *rootOf(const Program &program, const Outcome &outcome);

/// What a batch of programs needs to know. It does not change while they run.
struct Knowledge {
  /// For each lowering.
  std::vector<FeatureSet> avoided;
  /// For each lowering, the id of the finding about each kind of op, by verdict and blame.
  std::vector<std::map<std::pair<Feature, std::string>, std::string>> findings;

  /// The id of a finding that may be the cause of `outcome`; empty if there is none.
  std::string explain(size_t lowering, const Program &program, const Outcome &outcome) const;
  /// The id of the finding about `kind` with this verdict and blame; empty if there is none.
  std::string findingAbout(size_t lowering, Feature kind, const Outcome &outcome) const;
  /// The id of any finding with this verdict and blame; empty if there is none.
  std::string findingLike(size_t lowering, const Outcome &outcome) const;
  void addFinding(size_t lowering, Feature kind, const Outcome &outcome, const std::string &id);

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
