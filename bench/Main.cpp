// `lockstep-bench`: Lockstep against a launch of `mlir-opt` and `mlir-runner` per program, in one
// run. It prints the tables of docs/benchmarks.md.
#include "bench/Baseline.h"
#include "bench/Commands.h"
#include "bench/Discovery.h"
#include "bench/Engines.h"
#include "bench/Faults.h"
#include "bench/MatVec.h"
#include "bench/Measure.h"
#include "bench/MobileNet.h"
#include "bench/Reduction.h"
#include "bench/Reference.h"
#include "bench/SparseProduct.h"
#include "fuzz/Report.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lockstep;
using namespace lockstep::bench;
using llvm::formatv;
namespace cl = llvm::cl;

namespace {

cl::OptionCategory category("Benchmark options");
cl::opt<unsigned> seconds("seconds", cl::init(30), cl::desc("The length of each campaign"),
                          cl::cat(category));
cl::opt<uint64_t> seed("bench-seed", cl::init(1), cl::desc("The seed of the programs"),
                       cl::cat(category));
cl::opt<unsigned> seeds("seeds", cl::init(10),
                        cl::desc("For discovery: how many campaigns of each lowering"),
                        cl::cat(category));
cl::list<std::string> opts("opt", cl::desc("For outside: an mlir-opt-like program; repeatable"),
                           cl::cat(category));
cl::opt<std::string> onlyFault("fault", cl::desc("For faults: only this one, or this lowering's"),
                               cl::cat(category));
cl::list<std::string> lowerings("lowering",
                                cl::desc("Run campaigns of this lowering only; repeatable"),
                                cl::cat(category));
cl::opt<std::string> onlyRow("row", cl::desc("For commands: only the rows whose name has this"),
                             cl::cat(category));
cl::list<std::string> chosen(cl::Positional, cl::desc("[part...]"), cl::cat(category));

constexpr unsigned passPrograms = 200;
constexpr unsigned reducedFailures = 50;

CampaignPlan plan() {
  CampaignPlan all = {.seed = seed, .seconds = seconds};
  for (const Preset &preset : presets())
    if (preset.isUpstreamLinked() &&
        (lowerings.empty() || llvm::is_contained(lowerings, preset.name)))
      all.lowerings.push_back(&preset);
  return all;
}

void timeOutsideCompilers() {
  std::vector<std::string> paths = opts;
  if (paths.empty())
    paths = {LLVM_TOOLS_DIR "/mlir-opt"};
  timeCampaigns(plan(), "--opt", paths);
}

void timeReference() {
  print("| Ops in the function | Million ops a CPU-second |\n|---|---|");
  for (unsigned ops : {30, 300, 100000})
    print(formatv("| {0} | {1:F0} |", grouped(ops), integerOpsPerSecond(ops, seed) / 1e6));
}

void timeLowerings() {
  print("| Lowering | Upstream's passes, µs | Lockstep's, µs |\n|---|---|---|");
  for (const Preset *preset : plan().lowerings) {
    // Such a pass has nothing to do on a program as it is generated.
    if (!preset->feeder.empty())
      continue;
    auto [upstream, ours] = timePasses({seed, {preset}}, passPrograms);
    print(formatv("| {0} | {1:F0} | {2:F0} |", preset->name, 1e6 * upstream, 1e6 * ours));
  }
}

void timeModel() {
  Model model = makeMobileNet();
  std::string path = scratchPath("mobilenet.mlir");
  llvm::cantFail(writeFile(path, model.text));
  print("| Passes | Multiply-adds | Checks | CPU, s | Wall, s | Peak memory, MB "
        "|\n|---|---|---|---|---|---|");
  for (const char *implementation : {"upstream", "lockstep"}) {
    auto [usage, summary] = launchLockstep(
        {"check", path, "--lowering=tosa-to-linalg", "--backend=cpu", "--impl", implementation});
    print(formatv("| {0} | {1} | {2} | {3:F1} | {4:F1} | {5} |", implementation,
                  grouped(model.multiplyAdds), *summary.getInteger("checks"), usage.cpuSeconds,
                  usage.wallSeconds, usage.peakKilobytes / 1024));
  }
}

void timeConformance() {
  print("| Subject | Compiler | Combinations | CPU, s | Wall, s | Peak memory, MB "
        "|\n|---|---|---|---|---|---|");
  for (bool isLinked : {true, false})
    for (std::string subject : {"spirv-tosa", "tosa", "lowerings"}) {
      std::vector<std::string> arguments = {"conform", "--subject=" + subject, "--jobs=1", "--out",
                                            scratchPath("conform")};
      if (!isLinked)
        arguments.emplace_back("--opt=" LOCKSTEP_BUILD_DIR "/bin/lockstep-opt");
      auto [usage, summary] = launchLockstep(arguments);
      print(formatv("| {0} | {1} | {2} | {3:F1} | {4:F1} | {5} |", subject,
                    isLinked ? "linked" : "`--opt`", grouped(*summary.getInteger("checks")),
                    usage.cpuSeconds, usage.wallSeconds, usage.peakKilobytes / 1024));
    }
}

void timeProducts() {
  print("| Entries in a row | Scalar, ms | Upstream's vectorizer, ms | Lockstep's, ms "
        "|\n|---|---|---|---|");
  for (unsigned entries : {5, 20, 1000})
    print(formatv("| {0} | {1:F2} | {2:F2} | {3:F2} |", entries,
                  1e3 * timeMatVec("sparsifier=vl=0", entries),
                  1e3 * timeMatVec("sparsifier=vl=8", entries),
                  1e3 * timeMatVec("lockstep-sparsifier=vl=8", entries)));
}

void timeSparseCheck() {
  constexpr int64_t size = 100000;
  std::string program = scratchPath("product.mlir");
  llvm::cantFail(writeFile(program, sparseProduct()));
  std::string vector = formatv("dense<1.5> : tensor<{0}xf32>", size);
  std::string matrix = scratchPath("matrix.mtx");
  print("| Stored entries | Passes | CPU, s | Peak memory, MB |\n|---|---|---|---|");
  for (int64_t entries : {5 * size, 10 * size, 20 * size}) {
    llvm::cantFail(writeFile(matrix, randomMatrix(size, entries)));
    for (const char *implementation : {"upstream", "lockstep"}) {
      Usage usage = launchLockstep({"check", program, "--backend=cpu",
                                    "--lowering=sparse-vectorize", "--impl", implementation,
                                    "--input", "@" + matrix, "--input", vector, "--input", vector})
                        .first;
      print(formatv("| {0} | {1} | {2:F1} | {3} |", grouped(entries), implementation,
                    usage.cpuSeconds, usage.peakKilobytes / 1024));
    }
  }
}

} // namespace

int main(int argc, char **argv) {
  const std::vector<std::pair<std::string, void (*)()>> parts = {
      {"campaigns", [] { timeCampaigns(plan(), "--impl", {"upstream", "lockstep"}); }},
      {"outside", timeOutsideCompilers},
      {"backends", [] { timeBackends(plan()); }},
      {"jobs", [] { timeJobs(plan()); }},
      {"discovery", [] { timeDiscovery(plan(), std::max(seeds.getValue(), 1U)); }},
      {"faults", [] { timePlantedFaults(seed, seconds, onlyFault); }},
      {"engines", [] { compareEngines(seconds, seed); }},
      {"gate", timeGates},
      {"commands", [] { timeCommands(seed, onlyRow); }},
      {"reference", timeReference},
      {"passes", timeLowerings},
      {"matvec", timeProducts},
      {"model", timeModel},
      {"sparse", timeSparseCheck},
      {"reduce", [] { timeReductions(seed, reducedFailures); }},
      {"conform", timeConformance}};
  std::string overview = "Lockstep's benchmark. It runs the parts that are named, or else all: " +
                         llvm::join(llvm::make_first_range(parts), ", ") + "\n";
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, overview);
  for (const std::string &name : chosen)
    if (!llvm::is_contained(llvm::make_first_range(parts), name))
      llvm::reportFatalUsageError("there is no part '" + llvm::StringRef(name) + "'; see --help");
  for (const auto &[name, run] : parts) {
    if (!chosen.empty() && !llvm::is_contained(chosen, name))
      continue;
    run();
    print("");
  }
}
