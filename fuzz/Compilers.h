// Work that goes to more than one compiler.
#pragma once

#include "fuzz/RemoteJudge.h"

namespace lockstep {

/// While it lives, `judge` runs pipelines with `opt`, or with the linked passes if that is empty.
class UsingOpt {
public:
  UsingOpt(RemoteJudge &judge, std::string opt) : judge(judge), before(judge.toolchain().opt) {
    judge.useOpt(std::move(opt));
  }
  UsingOpt(const UsingOpt &) = delete;
  UsingOpt &operator=(const UsingOpt &) = delete;
  ~UsingOpt() { judge.useOpt(std::move(before)); }

private:
  RemoteJudge &judge;
  std::string before;
};

/// Fails, saying why, unless each `--opt` starts and knows `pipeline`, which may be empty.
llvm::Error checkCompilers(RemoteJudge &judge, llvm::StringRef pipeline);

/// The line of `opt --version` that names one, or the linked MLIR's if `opt` is empty.
std::string versionOf(RemoteJudge &judge, const std::string &opt);

/// Each `--opt` with its verdict on `item`; nothing unless there are several.
std::map<std::string, std::string> compareCompilers(RemoteJudge &judge, const Case &item);

} // namespace lockstep
