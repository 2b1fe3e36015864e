#include "bench/Commands.h"

#include "bench/Measure.h"
#include "bench/Workloads.h"
#include "fuzz/Report.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace lockstep::bench {
namespace {

struct Row {
  const char *name;
  /// Of what the size counts.
  const char *unit;
  size_t usualSize;
  std::function<Usage(Choices &, size_t size)> time;
};

Usage succeeding(llvm::ArrayRef<std::string> command) {
  Usage usage = launch(command);
  if (usage.status != 0)
    llvm::reportFatalUsageError(
        formatv("{0} {1} ended with status {2}", command[0], command[1], usage.status));
  return usage;
}

Usage lockstep(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), LOCKSTEP_BUILD_DIR "/bin/lockstep");
  return succeeding(arguments);
}

auto checking(std::string (*write)(Choices &, size_t)) {
  return [=](Choices &choices, size_t size) {
    auto [usage, summary] = launchLockstep({"check", write(choices, size), "--jobs=1"});
    if (summary.getInteger("unsupported") != 0)
      llvm::reportFatalUsageError("lockstep check left a function unjudged");
    return usage;
  };
}

auto optimizing(const char *tool, const char *pass) {
  return [=](Choices &choices, size_t size) {
    return succeeding({tool, writeFunctions(choices, size), pass, "--mlir-disable-threading"});
  };
}

Usage runOnScalars(Choices &choices, size_t ops) {
  return lockstep(
      {"run", writeChain(choices, ops), "--input=1", "--input=-2", "--input=3", "--input=4"});
}

Usage runOnArrays(Choices &choices, size_t elements) {
  std::string program = scratchPath("product.mlir");
  llvm::cantFail(writeFile(program, R"(
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.mulf %a, %a : tensor<?xf32>
  return %0 : tensor<?xf32>
})"));
  return lockstep(
      {"run", program, "--input=@" + writeArray(choices, elements), "--out", scratchPath("run")});
}

Usage reduce(Choices &choices, size_t ops) {
  return lockstep(
      {"reduce", writeFailingChain(choices, ops), "--jobs=1", "-o", scratchPath("reduced.mlir")});
}

Usage report(Choices &choices, size_t findings) {
  return lockstep({"report", writeCampaign(choices, findings)});
}

} // namespace

void timeCommands(uint64_t seed, llvm::StringRef only) {
  const char *ours = LOCKSTEP_BUILD_DIR "/bin/lockstep-opt";
  const std::vector<Row> rows = {
      {"`check`, a small file", "functions", 1, checking(writeFunctions)},
      {"`check`, a large file", "functions", 1000, checking(writeFunctions)},
      {"`check`, one chain", "ops", 10000, checking(writeChain)},
      {"`check`, independent ops", "ops", 10000, checking(writeIndependentOps)},
      {"`run`, scalars", "ops", 10, runOnScalars},
      {"`run`, `.npy` in and out", "elements", 1000000, runOnArrays},
      {"`reduce`", "ops", 100, reduce},
      {"`report`", "findings", 1000, report},
      {"`lockstep-opt`, our pass", "functions", 2000,
       optimizing(ours, "--lockstep-arith-to-spirv")},
      {"`lockstep-opt`, MLIR's pass", "functions", 2000,
       optimizing(ours, "--convert-arith-to-spirv")},
      {"`mlir-opt`", "functions", 2000,
       optimizing(LLVM_TOOLS_DIR "/mlir-opt", "--convert-arith-to-spirv")}};

  llvm::outs()
      << "| Command | Size | CPU, s | Wall, s | Peak memory, MB | Ten times the size: CPU, "
         "s | Wall, s | Peak memory, MB |\n|---|---|---|---|---|---|---|---|\n";
  for (const Row &row : rows) {
    if (!llvm::StringRef(row.name).contains(only))
      continue;
    llvm::outs() << formatv("| {0} | {1} {2} |", row.name, grouped(row.usualSize),
                            llvm::StringRef(row.unit).drop_back(row.usualSize == 1));
    for (size_t size : {row.usualSize, 10 * row.usualSize}) {
      Choices choices(seed);
      Usage usage = row.time(choices, size);
      llvm::outs() << formatv(" {0:F2} | {1:F2} | {2} |", usage.cpuSeconds, usage.wallSeconds,
                              grouped(usage.peakKilobytes / 1024));
    }
    (llvm::outs() << '\n').flush();
  }
}

} // namespace lockstep::bench
