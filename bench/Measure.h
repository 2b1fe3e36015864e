// Timing other programs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"

#include <map>
#include <string>

namespace lockstep::bench {

struct Usage {
  int status;
  /// User and system time, with all children.
  double cpuSeconds;
  double wallSeconds;
  /// Of the largest process.
  uint64_t peakKilobytes;
};

/// Runs `command` to its end, with its output discarded.
Usage launch(llvm::ArrayRef<std::string> command);

/// Runs the built `lockstep` and reads its JSON, or only the summary of that.
std::pair<Usage, llvm::json::Object> launchForDocument(std::vector<std::string> arguments);
std::pair<Usage, llvm::json::Object> launchLockstep(std::vector<std::string> arguments);

/// Runs `lockstep fuzz` with one job in a new `folder`. Gives, by id, the CPU time until each
/// finding was saved, as its share of the wall time suggests.
std::pair<Usage, std::map<std::string, double>> timeFindings(std::vector<std::string> flags,
                                                             const std::string &folder);

/// Writes a line of a table at once.
void print(const std::string &line);

/// The CPU time of this process so far.
double ownCpuSeconds();

/// A path in a folder that lives as long as the benchmark.
std::string scratchPath(llvm::StringRef name);

} // namespace lockstep::bench
