// What a campaign folder stores, as JSON. docs/campaigns.md describes the format. Every later
// release must read what this one writes: fields may be added, but never changed or removed.
#pragma once

#include "fuzz/Report.h"
#include "fuzz/Sequence.h"

namespace lockstep {

constexpr int64_t folderFormat = 1;

/// `campaign.json`.
struct Manifest {
  bool isForOthersThan(llvm::StringRef compiler) const {
    return llvm::any_of(compilers, [&](llvm::StringRef each) { return each != compiler; });
  }

  int64_t format = folderFormat;
  /// What was tested, in words. Only a merged folder has more than one.
  std::vector<std::string> compilers;
};

/// One start of `fuzz`. No other start changes it, so folders merge by uniting their runs.
struct RunRecord {
  struct Sample {
    double seconds;
    uint64_t programs;
  };

  /// As in `Lesson`.
  struct Hint {
    std::string lowering;
    uint64_t kind;
    std::string symptom;
    std::string id;
  };

  std::string id;
  /// Unix time.
  double started = 0;
  double seconds = 0;
  std::string engine;
  uint64_t jobs = 1;
  uint64_t seed = 0;
  Shard shard;
  std::vector<std::string> lowerings;
  /// It has judged its shard of the programs whose numbers are at least `first` and below `next`.
  uint64_t first = 0;
  uint64_t next = 0;
  Summary summary;
  /// How many failing programs count for each finding.
  std::map<std::string, uint64_t> hits;
  std::vector<Sample> timeline;
  /// To steer the next run: by lowering, the features that the pipeline declined; and the lessons
  /// of the findings that this run hit.
  std::map<std::string, std::vector<uint64_t>> declined;
  std::vector<Hint> lessons;
};

struct SavedFinding {
  /// Without its paths and hits, which depend on the folder.
  Result result;
  /// The run that found it, and the Unix time.
  std::string run;
  double found = 0;
  /// Names in the `findings` folder; the reproducer is first.
  std::vector<std::string> files;
};

llvm::json::Value toJSON(const Manifest &manifest);
llvm::json::Value toJSON(const RunRecord &run);
llvm::json::Value toJSON(const SavedFinding &finding);

/// These refuse an id or a file name that would lead out of its folder.
bool fromJSON(const llvm::json::Value &value, Manifest &manifest, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, RunRecord &run, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, SavedFinding &finding, llvm::json::Path path);

} // namespace lockstep
