#include "bench/Discovery.h"

#include "bench/Measure.h"
#include "fuzz/InputFile.h"
#include "fuzz/campaign/History.h"
#include "fuzz/check/RunLines.h"

#include "llvm/Support/Path.h"

using llvm::formatv;

namespace lockstep::bench {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr std::array<double, 3> marks = {2, 10, 60};

struct Cause {
  std::string name;
  /// One for each RUN line.
  std::vector<std::string> ids;
  /// For each seed.
  std::vector<double> times;
};

std::vector<Cause> causesOf(const Preset &preset) {
  std::vector<Cause> causes;
  for (const std::string &path :
       llvm::cantFail(listFolder(LOCKSTEP_CORPUS_DIR "/" + preset.name.str()))) {
    Cause &cause = causes.emplace_back(Cause{llvm::sys::path::stem(path).str()});
    for (const RunLine &run : parseRunLines(llvm::cantFail(readFile(path))).lines) {
      llvm::json::Object document =
          launchForDocument({"reduce", path, "--jobs=1", "--pass-pipeline", run.pipeline, "-o",
                             scratchPath("reduced.mlir")})
              .second;
      cause.ids.push_back(
          document.getArray("results")->front().getAsObject()->getString("id")->str());
    }
  }
  return causes;
}

/// `reduce` knows the lowering only by the passes, so it may start an id otherwise.
double timeOf(const Cause &cause, const Preset &preset,
              const std::map<std::string, double> &times) {
  double first = never;
  for (const auto &[found, time] : times)
    for (llvm::StringRef id : cause.ids)
      if (id.ends_with(found.substr(preset.name.size())))
        first = std::min(first, time);
  return first;
}

std::string rowOf(llvm::StringRef name, llvm::ArrayRef<double> medians) {
  std::string row = formatv("| {0} | {1} |", name, medians.size());
  for (double mark : marks)
    row += formatv(" {0} |", llvm::count_if(medians, [&](double each) { return each <= mark; }));
  return row;
}

} // namespace

void timeDiscovery(const CampaignPlan &plan, unsigned seeds) {
  print("| Lowering | Cause | Id | Seeds that find it | Median CPU, s |\n|---|---|---|---|---|");
  std::string totals =
      "\n| Lowering | Causes | Within 2 s | 10 s | 60 s |\n|---|---|---|---|---|\n";
  std::vector<double> all;
  for (const Preset *preset : plan.lowerings) {
    std::vector<Cause> causes = causesOf(*preset);
    for (uint64_t seed = plan.seed; seed < plan.seed + seeds; ++seed) {
      std::map<std::string, double> times =
          timeFindings({"--lowering", preset->name.str(), formatv("--time={0}", plan.seconds),
                        formatv("--seed={0}", seed)},
                       scratchPath(formatv("{0}-{1}", preset->name, seed).str()))
              .second;
      for (Cause &cause : causes)
        cause.times.push_back(timeOf(cause, *preset, times));
    }
    std::vector<double> medians;
    for (Cause &cause : causes) {
      llvm::sort(cause.times);
      double median =
          medians.emplace_back((cause.times[(seeds - 1) / 2] + cause.times[seeds / 2]) / 2);
      print(formatv("| {0} | {1} | {2} | {3} | {4} |", preset->name, cause.name,
                    llvm::join(cause.ids, " "), seeds - llvm::count(cause.times, never),
                    median == never ? "" : formatv("{0:F1}", median).str()));
    }
    totals += rowOf(preset->name, medians) + "\n";
    llvm::append_range(all, medians);
  }
  print(totals + rowOf("All", all));
}

} // namespace lockstep::bench
