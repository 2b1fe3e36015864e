// From a failure to a finding: reduced, named by its root cause, replayed and written down.
#pragma once

#include "fuzz/Report.h"
#include "fuzz/reduce/Reducer.h"
#include "fuzz/reproducer/Reproducer.h"

namespace lockstep {

struct Finding {
  Result result;
  std::vector<ReproducerFile> files;
};

/// Writes the finding's files, if it has any, and makes its result point at them.
llvm::Error saveFinding(Finding &finding, const std::string &folder);

/// What a failure counts as if it did not happen again in a fresh worker.
Outcome unrepeated(const Outcome &outcome);

struct Triage {
  /// Of the root cause. Empty if the failure did not happen again in a fresh worker.
  std::string id;
  /// The kinds of op that the fault was traced to, each with how it showed there.
  std::vector<std::pair<Feature, std::string>> sites;
  /// Only for a cause that was not known.
  std::optional<Finding> finding;
};

struct TriageOptions {
  llvm::StringRef lowering;
  /// Those on which a finding is replayed.
  Backends backends = {true, true, true};
  /// Reducing ends as soon as it has led to a known id.
  std::function<bool(llvm::StringRef id)> isKnown = [](llvm::StringRef) { return false; };
  /// Makes the best program so far the finding.
  std::function<bool()> isCancelled = [] { return false; };
  /// Sees each smaller program.
  std::function<void(const Failure &)> onProgress = [](const Failure &) {};
};

Triage triage(const Failure &failure, RemoteJudge &judge, const TriageOptions &options);

} // namespace lockstep
