// Judges every function of some files.
#pragma once

#include "fuzz/JudgePool.h"
#include "fuzz/Report.h"
#include "fuzz/check/TestFile.h"

namespace lockstep {

struct CheckOptions {
  /// With neither these nor a custom pipeline, each file's RUN lines give the pipelines.
  std::vector<const Preset *> lowerings;
  PipelineChoice pipelines;
  /// Whether pipelines are run by the linked passes, so that unknown ones can be told at once.
  bool isLinked = true;
  Backends backends = {true, true, true};
  /// For reading the files.
  Limits limits;
  uint64_t seed = 0;
  /// If set, only functions of this name are judged.
  std::string function;
  /// If any, the first input of each function, as for `pinInputs`.
  std::vector<std::string> inputs;
};

/// The pipelines that `program` of `file` is to go through, or the reasons why there is none.
std::vector<RunLine> pipelinesFor(const TestFile &file, const Program &program,
                                  const CheckOptions &options);

struct CheckReport {
  std::vector<Result> results;
  Summary summary;
  /// Files that cannot be read or parsed, each as `file:line:column: cause`.
  std::vector<std::string> errors;
  /// For each result that is a finding, the part of the function that showed it.
  std::vector<std::pair<Case, Outcome>> failures;
  /// The parts that a pass declined.
  std::vector<Case> declined;
};

CheckReport checkFiles(llvm::ArrayRef<std::string> paths, const CheckOptions &options,
                       JudgePool &judges);
/// The same for one file that is in memory.
CheckReport checkBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer, const CheckOptions &options,
                        JudgePool &judges);

} // namespace lockstep
