// All that a campaign folder holds, in memory.
#pragma once

#include "fuzz/InputFile.h"
#include "fuzz/campaign/Records.h"

namespace lockstep {

struct History {
  Summary totals() const;

  /// Oldest first, with their hits over all runs and their paths in `folder`.
  std::vector<Result> results() const;

  /// The seed of the latest run, of `shard` if it has had one.
  std::optional<uint64_t> lastSeed(const Shard &shard) const;

  /// The number in `sequence` from which on no run has judged a program of its shard.
  uint64_t nextProgram(const Sequence &sequence) const;

  /// Oldest first.
  std::vector<const RunRecord *> runsInOrder() const;

  std::string pathOfFile(llvm::StringRef name) const { return folder + "/findings/" + name.str(); }

  std::string folder;
  Manifest manifest;
  /// Both by id.
  std::map<std::string, RunRecord> runs;
  std::map<std::string, SavedFinding> findings;
};

/// Reads only `campaign.json`. Gives nothing if there is none, and fails for a newer format.
llvm::Expected<std::optional<Manifest>> readManifest(const std::string &folder);

/// Changes nothing, and is safe while a campaign writes. Fails, naming the file and the place, if a
/// record is damaged. A folder without records gives an empty history.
llvm::Expected<History> readHistory(const std::string &folder);

} // namespace lockstep
