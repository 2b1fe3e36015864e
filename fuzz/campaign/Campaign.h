// Generates programs, judges them, and keeps one reduced reproducer for each distinct finding.
#pragma once

#include "fuzz/JudgePool.h"
#include "fuzz/Report.h"

#include <atomic>
#include <chrono>

namespace lockstep {

struct CampaignOptions {
  Sequence sequence;
  Backends backends = {true, true, true};
  /// It stops at whichever comes first.
  std::optional<uint64_t> programs;
  std::optional<std::chrono::duration<double>> time;
  /// Reproducers go to its `findings` folder.
  std::string folder;
};

struct CampaignReport {
  Summary summary;
  /// In the order in which they were found.
  std::vector<Result> findings;
  std::chrono::duration<double> elapsed{};
};

/// With the same seed and number of programs, the report is the same for any number of judges.
/// `observe` is called on this thread several times a second. Setting `stop` ends the campaign
/// early. Fails if a reproducer cannot be written.
llvm::Expected<CampaignReport>
runCampaign(const CampaignOptions &options, JudgePool &judges, const std::atomic<bool> &stop,
            llvm::function_ref<void(const CampaignReport &)> observe);

} // namespace lockstep
