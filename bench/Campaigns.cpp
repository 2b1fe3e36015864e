#include "bench/Campaigns.h"

#include "backends/CpuTime.h"
#include "bench/Baseline.h"
#include "bench/Measure.h"
#include "fuzz/Report.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace lockstep::bench {
namespace {

constexpr unsigned baselinePrograms = 30;

/// Code that is lowered to SPIR-V runs on the device, and all other code on the CPU.
const char *backendsFor(const Preset &preset) {
  return preset.name.ends_with("-to-spirv") ? "interp,vulkan" : "interp,cpu";
}

std::pair<Usage, llvm::json::Object> launchCampaign(const CampaignPlan &plan,
                                                    std::vector<std::string> flags) {
  static unsigned campaigns = 0;
  flags.insert(flags.begin(), {"fuzz", formatv("--seed={0}", plan.seed), "--out",
                               scratchPath("campaign" + std::to_string(++campaigns))});
  return launchForDocument(std::move(flags));
}

double judgedIn(const llvm::json::Object &document) {
  const llvm::json::Object &summary = *document.getObject("summary");
  return *summary.getNumber("programs") - *summary.getNumber("unsupported");
}

std::string sharesOf(const llvm::json::Object &document, double total) {
  std::string cells;
  double rest = 100;
  double own = 100;
  for (auto [phase, name] : llvm::enumerate(phaseNames)) {
    double share = 100 * *document.getObject("cpu_seconds")->getNumber(name) / total;
    cells += formatv(" {0:F0}% |", share);
    rest -= share;
    own -= Phase(phase) < Phase::Generation ? share : 0;
  }
  return formatv("{0} {1:F0}% | {2:F0}% |", cells, rest, own);
}

} // namespace

void timeCampaigns(const CampaignPlan &plan, const char *flag, llvm::ArrayRef<std::string> values) {
  print(formatv(
      "| Lowering | Backends | Passes | Ops | Baseline, ms | {0} a launch, ms | Lockstep, ms "
      "| Programs | Checks | Checks against {0} a launch |\n"
      "|---|---|---|---|---|---|---|---|---|---|",
      programsPerLaunch));
  std::string shares = "\n| Lowering | Whose | Passes | Code generation | Execution | Generation | "
                       "Reference | Interpretation | Rest | Lockstep's own |\n"
                       "|---|---|---|---|---|---|---|---|---|---|";
  for (const Preset *preset : plan.lowerings) {
    for (const std::string &passes : values) {
      // A machine's speed drifts, so the baseline is timed on both sides of the campaign.
      Baseline before = timeBaseline({plan.seed, {preset}}, baselinePrograms);
      auto [usage, document] =
          launchCampaign(plan, {"--lowering", preset->name.str(), "--backend", backendsFor(*preset),
                                flag, passes, "--jobs=1", formatv("--time={0}", plan.seconds)});
      Baseline after = timeBaseline({plan.seed, {preset}}, baselinePrograms);
      Baseline baseline = {(before.alone + after.alone) / 2,
                           (before.together + after.together) / 2};
      const llvm::json::Object &summary = *document.getObject("summary");
      double each = usage.cpuSeconds / judgedIn(document);
      double checkRate = *summary.getNumber("checks") / usage.cpuSeconds;
      print(
          formatv("| {0} | {1} | {2} | {3:F0} | {4:F0} | {5:F1} | {6:F2} | {7:F0}× | {8}× | {9}× |",
                  preset->name, backendsFor(*preset), passes,
                  *summary.getNumber("ops") / *summary.getNumber("programs"), 1e3 * baseline.alone,
                  1e3 * baseline.together, 1e3 * each, baseline.alone / each,
                  grouped(uint64_t(checkRate * baseline.alone)),
                  grouped(uint64_t(checkRate * baseline.together))));
      shares +=
          formatv("\n| {0} | {1} |{2}", preset->name, passes, sharesOf(document, usage.cpuSeconds));
    }
  }
  // The time of an outside compiler is not told apart.
  if (llvm::StringRef(flag) != "--opt")
    print(shares);
}

void timeBackends(const CampaignPlan &plan) {
  constexpr uint64_t usual = 200;
  print(formatv("| Lowering | Backend | {0} programs: CPU, s | MB | {1}: CPU, s | MB |\n"
                "|---|---|---|---|---|---|",
                usual, grouped(10 * usual)));
  for (const Preset *preset : plan.lowerings) {
    for (llvm::StringRef backend : {"interp", "cpu", "vulkan"}) {
      std::string row = formatv("| {0} | {1} |", preset->name, backend);
      for (uint64_t programs : {usual, 10 * usual}) {
        Usage usage =
            launchCampaign(plan, {"--lowering", preset->name.str(), "--backend", backend.str(),
                                  "--jobs=1", formatv("--programs={0}", programs)})
                .first;
        row += formatv(" {0:F1} | {1} |", usage.cpuSeconds, usage.peakKilobytes / 1024);
      }
      print(row);
    }
  }
}

void timeJobs(const CampaignPlan &plan) {
  auto [one, document] = launchCampaign(plan, {"--jobs=1", formatv("--time={0}", plan.seconds)});
  int64_t programs = *document.getObject("summary")->getInteger("programs");
  Usage two = launchCampaign(plan, {"--jobs=2", formatv("--programs={0}", programs)}).first;
  print(formatv("| Programs | One job, s | Two jobs, s | Ratio |\n|---|---|---|---|\n"
                "| {0} | {1:F1} | {2:F1} | {3:F2}× |",
                grouped(programs), one.wallSeconds, two.wallSeconds,
                one.wallSeconds / two.wallSeconds));
}

void timeGates() {
  print("| Command | Programs | Findings | CPU, s | Wall, s | Peak memory, MB "
        "|\n|---|---|---|---|---|---|");
  for (std::vector<std::string> arguments : std::initializer_list<std::vector<std::string>>{
           {"sweep"}, {"gate"}, {"gate", "--impl=lockstep"}, {"gate", "--programs=20000"}}) {
    std::string command = llvm::join(arguments, " ");
    arguments.push_back("--out=" + scratchPath("gate"));
    auto [usage, document] = launchForDocument(arguments);
    print(formatv("| `{0}` | {1} | {2} | {3:F0} | {4:F0} | {5} |", command,
                  grouped(*document.getObject("summary")->getInteger("programs")),
                  document.getArray("results")->size(), usage.cpuSeconds, usage.wallSeconds,
                  usage.peakKilobytes / 1024));
  }
}

} // namespace lockstep::bench
