#include "bench/Engines.h"

#include "bench/Measure.h"
#include "fuzz/campaign/History.h"

using llvm::formatv;

namespace lockstep::bench {
namespace {

struct Trial {
  const char *engine;
  double cpuSeconds;
  Summary totals;
  /// As `timeFindings` gives them.
  std::map<std::string, double> times;
};

Trial runEngine(const char *engine, unsigned seconds, uint64_t seed) {
  std::string folder = scratchPath(engine);
  auto [usage, times] = timeFindings(
      {"--engine", engine, formatv("--time={0}", seconds), formatv("--seed={0}", seed)}, folder);
  return {engine, usage.cpuSeconds, llvm::cantFail(readHistory(folder)).totals(), times};
}

} // namespace

void compareEngines(unsigned seconds, uint64_t seed) {
  std::array trials = {runEngine("random", seconds, seed), runEngine("libfuzzer", seconds, seed)};
  double common = std::min(trials[0].cpuSeconds, trials[1].cpuSeconds);
  llvm::raw_ostream &out = llvm::outs();
  out << formatv("| Engine | CPU, s | Programs | Pairs of op and type | Findings by {0:F0} s | By "
                 "{1:F0} s | By {2:F0} s | "
                 "Found first or alone |\n|---|---|---|---|---|---|---|---|\n",
                 common / 4, common / 2, common);
  for (auto [index, trial] : llvm::enumerate(trials)) {
    auto countBy = [&](double limit) {
      return llvm::count_if(trial.times, [&](const auto &each) { return each.second <= limit; });
    };
    const auto &others = trials[1 - index].times;
    auto first = llvm::count_if(trial.times, [&](const auto &each) {
      return each.second <= common &&
             (!others.contains(each.first) || each.second < others.at(each.first));
    });
    out << formatv("| {0} | {1:F0} | {2} | {3} | {4} | {5} | {6} | {7} |\n", trial.engine,
                   trial.cpuSeconds, grouped(trial.totals.tally.programs),
                   grouped(trial.totals.coverage.cells.size()), countBy(common / 4),
                   countBy(common / 2), countBy(common), first);
  }

  out << "\n| Finding | random, s | libfuzzer, s |\n|---|---|---|\n";
  std::map<std::string, std::array<std::string, 2>> rows;
  for (auto [index, trial] : llvm::enumerate(trials))
    for (const auto &[id, time] : trial.times)
      rows[id][index] = formatv("{0:F1}", time);
  for (const auto &[id, times] : rows)
    out << formatv("| {0} | {1} | {2} |\n", id, times[0], times[1]);
}

} // namespace lockstep::bench
