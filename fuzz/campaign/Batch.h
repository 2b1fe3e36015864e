// One run of consecutive programs of a campaign, from generation to reduced findings.
#pragma once

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Knowledge.h"
#include "fuzz/reduce/Triage.h"

namespace lockstep {

struct Batch {
  Summary summary;
  /// For each lowering.
  std::vector<llvm::DenseMap<Feature, uint32_t>> converted;
  /// The features of what was declined, each with its lowering.
  std::vector<std::pair<size_t, Feature>> declined;
  std::vector<Finding> findings;
  std::vector<Lesson> lessons;
  /// For each failure, the id of the finding that it counts for, and its weight in a `FailureRate`.
  std::vector<std::pair<std::string, unsigned>> hits;
};

/// Depends on nothing but the options, the range, `knowledge` and what is `avoided` for each
/// lowering, unless it `isCancelled`.
Batch runBatch(const CampaignOptions &options, uint64_t first, uint64_t count, Knowledge knowledge,
               llvm::ArrayRef<FeatureSet> avoided, RemoteJudge &judge, mlir::MLIRContext *context,
               llvm::function_ref<bool()> isCancelled);

} // namespace lockstep
