// Generates programs, judges them, and keeps one reduced reproducer for each distinct finding.
#pragma once

#include "fuzz/JudgePool.h"
#include "fuzz/Report.h"
#include "fuzz/campaign/Knowledge.h"

#include <atomic>
#include <chrono>

namespace lockstep {

class Explorer;
class Folder;

struct CampaignOptions {
  Sequence sequence;
  Backends backends = {true, true, true};
  /// The number in `sequence` at which it starts.
  uint64_t first = 0;
  /// It stops at whichever comes first. The programs of other shards count too.
  std::optional<uint64_t> programs;
  std::optional<std::chrono::duration<double>> time;
  /// If not, what becomes of a program does not depend on any other.
  bool learns = true;
  /// About findings that someone else keeps. The report leaves those out.
  std::vector<Lesson> lessons;
  /// One for each judge, if libFuzzer chooses the programs.
  std::vector<std::shared_ptr<Explorer>> explorers;
};

struct CampaignReport {
  /// Of this run alone.
  Summary summary;
  /// In the order in which they were found. The folder already had the first `inherited`.
  std::vector<Result> findings;
  size_t inherited = 0;
  std::chrono::duration<double> elapsed{};
};

/// Without explorers, and with the same seed and number of programs, the report is the same for any
/// number of judges. `observe` is called on this thread several times a second. Setting `stop` ends
/// the campaign early. Fails if `folder` cannot be written; it then still holds all that it held
/// before.
llvm::Expected<CampaignReport>
runCampaign(const CampaignOptions &options, Folder &folder, JudgePool &judges,
            const std::atomic<bool> &stop,
            llvm::function_ref<void(const CampaignReport &)> observe);

} // namespace lockstep
