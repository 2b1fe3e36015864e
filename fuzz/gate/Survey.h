// Judges a fixed list of programs, and sorts their failures by root cause.
#pragma once

#include "fuzz/JudgePool.h"
#include "fuzz/campaign/Knowledge.h"
#include "fuzz/reduce/Triage.h"

namespace lockstep {

/// What could be checked of one lowering's programs.
struct Reach {
  /// Of the programs and the pipelines. Figures can be compared exactly only if they are the same.
  std::string programsHash;
  std::string pipelinesHash;
  uint64_t programs = 0;
  /// For each backend that was asked for, the programs that ran there or have a finding.
  std::map<std::string, uint64_t> judged;
};

/// For each op that a finding shows in, a hash of which programs fail and what they give.
using Marks = std::map<std::string, std::string>;

struct Survey {
  Summary summary;
  /// By id. One that `isKnown` is neither reduced nor written down.
  std::map<std::string, Finding> findings;
  std::map<std::string, Marks> marks;
  /// By lowering.
  std::map<std::string, Reach> reach;
  /// The passes that were seen to take an address for a size, each with the op that they did it
  /// for.
  std::set<std::pair<std::string, std::string>> erratic;
  /// What a campaign on the same lowerings can start from.
  std::vector<Lesson> lessons;
};

struct SurveyOptions {
  Sequence sequence;
  Backends backends = {true, true, true};
  /// A folder with more programs in a folder for each lowering; or empty.
  std::string corpus;
  std::function<bool(llvm::StringRef id, const Marks &)> isKnown =
      [](llvm::StringRef, const Marks &) { return false; };
};

/// Sweeps each lowering, and checks its corpus. The result is the same for any number of judges.
llvm::Expected<Survey> survey(const SurveyOptions &options, JudgePool &judges);

} // namespace lockstep
