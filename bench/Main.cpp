// `lockstep-bench`: Lockstep against a launch of `mlir-opt` and `mlir-runner` per program, in one
// run. It prints the tables of docs/benchmarks.md.
#include "bench/Baseline.h"
#include "bench/Commands.h"
#include "bench/Engines.h"
#include "bench/Faults.h"
#include "bench/MatVec.h"
#include "bench/Measure.h"
#include "bench/MobileNet.h"
#include "bench/Reduction.h"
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
cl::opt<std::string> only("only", cl::desc("Run the campaigns of this lowering alone"),
                          cl::cat(category));
cl::list<std::string> opts("opt", cl::desc("For outside: an mlir-opt-like program; repeatable"),
                           cl::cat(category));
cl::opt<std::string> onlyFault("fault", cl::desc("For faults: only this one, or this lowering's"),
                               cl::cat(category));
cl::opt<std::string> onlyLowering("lowering", cl::desc("For campaigns and outside: only this one"),
                                  cl::cat(category));
cl::opt<std::string> onlyRow("row", cl::desc("For commands: only the rows whose name has this"),
                             cl::cat(category));
cl::list<std::string> parts(cl::Positional,
                            cl::desc("[campaigns] [passes] [model] [outside] [faults] [reduce] "
                                     "[conform] [matvec] [sparse] [engines] [commands]"),
                            cl::cat(category));

constexpr unsigned baselinePrograms = 30;
constexpr unsigned passPrograms = 200;
constexpr unsigned reducedFailures = 50;

/// The backends on which each lowering is timed.
constexpr std::array<std::pair<const char *, const char *>, 4> campaigns = {
    {{"arith-to-spirv", "interp,vulkan"},
     {"spirv-to-llvm", "interp,cpu"},
     {"tosa-to-linalg", "interp,cpu"},
     {"sparse-vectorize", "interp,cpu"}}};

void print(const std::string &line) { (llvm::outs() << line << '\n').flush(); }

Sequence sequenceOf(const char *lowering) { return {seed, {findPreset(lowering)}}; }

/// A row for each lowering and for each value of `flag`, which chooses the passes.
void timeCampaignsWith(llvm::ArrayRef<std::pair<const char *, const char *>> lowerings,
                       const char *flag, llvm::ArrayRef<std::string> values) {
  print("| Lowering | Backends | Passes | Ops per program | Baseline, ms | Lockstep, ms | Programs "
        "| Checks |\n"
        "|---|---|---|---|---|---|---|---|");
  for (auto [lowering, backends] : lowerings) {
    if (!onlyLowering.empty() && onlyLowering != lowering)
      continue;
    if (!only.empty() && only != lowering)
      continue;
    double baseline = timeBaseline(sequenceOf(lowering), baselinePrograms);
    for (const std::string &implementation : values) {
      std::string folder = scratchPath(formatv("{0}-{1}", lowering, implementation).str());
      auto [usage, summary] =
          launchLockstep({"fuzz", "--lowering", lowering, "--backend", backends, flag,
                          implementation, "--jobs=1", formatv("--time={0}", seconds.getValue()),
                          formatv("--seed={0}", seed.getValue()), "--out", folder});
      double programs = *summary.getNumber("programs");
      double each = usage.cpuSeconds / (programs - *summary.getNumber("unsupported"));
      print(formatv("| {0} | {1} | {2} | {3:F0} | {4:F1} | {5:F2} | {6:F0}× | {7}× |", lowering,
                    backends, implementation, *summary.getNumber("ops") / programs, 1e3 * baseline,
                    1e3 * each, baseline / each,
                    grouped(uint64_t(*summary.getNumber("checks") * baseline / usage.cpuSeconds))));
    }
  }
}

void timeCampaigns() { timeCampaignsWith(campaigns, "--impl", {"upstream", "lockstep"}); }

void timeOutsideCompilers() {
  std::vector<std::string> paths = opts;
  if (paths.empty())
    paths = {LLVM_TOOLS_DIR "/mlir-opt"};
  timeCampaignsWith(llvm::ArrayRef(campaigns).take_front(2), "--opt", paths);
}

void timeLowerings() {
  print("| Lowering | Upstream's passes, µs | Lockstep's, µs |\n|---|---|---|");
  for (auto [lowering, backends] : campaigns) {
    // Such a pass has nothing to do on a program as it is generated.
    if (!findPreset(lowering)->feeder.empty())
      continue;
    auto [upstream, ours] = timePasses(sequenceOf(lowering), passPrograms);
    print(formatv("| {0} | {1:F0} | {2:F0} |", lowering, 1e6 * upstream, 1e6 * ours));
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
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Lockstep's benchmark\n");
  const std::map<std::string, void (*)()> known = {
      {"campaigns", timeCampaigns},
      {"passes", timeLowerings},
      {"model", timeModel},
      {"reduce", [] { timeReductions(seed, reducedFailures); }},
      {"engines", [] { compareEngines(seconds, seed); }},
      {"outside", timeOutsideCompilers},
      {"matvec", timeProducts},
      {"sparse", timeSparseCheck},
      {"conform", timeConformance},
      {"commands", [] { timeCommands(seed, onlyRow); }},
      {"faults", [] { timePlantedFaults(seed, seconds, onlyFault); }}};
  std::vector<std::string> chosen = {"campaigns", "passes",  "model",   "outside",
                                     "faults",    "reduce",  "conform", "matvec",
                                     "sparse",    "engines", "commands"};
  if (!parts.empty())
    chosen = parts;
  for (const std::string &part : chosen) {
    if (!known.contains(part))
      llvm::reportFatalUsageError("there is no part '" + llvm::StringRef(part) +
                                  "' of the benchmark");
    known.at(part)();
    print("");
  }
}
