#include "bench/Faults.h"

#include "bench/Measure.h"
#include "tests/faults/Catalogue.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace lockstep::bench {
namespace {

constexpr double goalSeconds = 10;
constexpr const char *plugin = LOCKSTEP_BUILD_DIR "/lib/LockstepFaults.so";

struct Search {
  double cpuSeconds = 0;
  int64_t programs = 0;
  /// The finding that is blamed on the plugin.
  std::optional<llvm::json::Object> finding;
};

Search searchFor(const faults::Fault &fault, uint64_t seed, unsigned seconds) {
  std::string pipeline = formatv("{0},plant{{fault={1}}", faults::passesFor(fault), fault.name);
  Search search;
  // A driver's fault may come first. The campaign then resumes.
  for (double left = seconds; left > 0 && !search.finding;) {
    auto [usage, document] = launchForDocument(
        {"fuzz", "--lowering", fault.lowering.str(), "--pass-pipeline", pipeline,
         "--load-pass-plugin", plugin, "--max-findings=1", "--jobs=1", formatv("--time={0}", left),
         formatv("--seed={0}", seed), "--out", scratchPath(fault.name)});
    left -= usage.wallSeconds;
    search.cpuSeconds += usage.cpuSeconds;
    search.programs += *document.getObject("summary")->getInteger("programs");
    for (const llvm::json::Value &result : *document.getArray("results"))
      if (!search.finding && result.getAsObject()->getString("pass") == "plant")
        search.finding = *result.getAsObject();
  }
  return search;
}

} // namespace

void timePlantedFaults(uint64_t seed, unsigned seconds, llvm::StringRef only) {
  llvm::raw_ostream &out = llvm::outs();
  out << "| Fault | Lowering | In | Verdict | Programs | CPU, s | Ops left |\n"
         "|---|---|---|---|---|---|---|\n";
  size_t planted = 0;
  size_t found = 0;
  for (const faults::Fault &fault : faults::catalogue) {
    if (!only.empty() && fault.name != only && fault.lowering != only)
      continue;
    Search search = searchFor(fault, seed, seconds);
    ++planted;
    found += search.finding && search.cpuSeconds <= goalSeconds;
    out << formatv("| {0} | {1} | {2} | {3} | {4} | {5:F1} | {6} |\n", fault.name, fault.lowering,
                   fault.op, search.finding ? *search.finding->getString("verdict") : "not found",
                   search.programs, search.cpuSeconds,
                   search.finding ? std::to_string(search.finding->getArray("ops")->size()) : "");
    out.flush();
  }
  out << formatv("\n{0} of {1} were found and blamed within {2:F0} CPU-seconds.\n", found, planted,
                 goalSeconds);
}

} // namespace lockstep::bench
