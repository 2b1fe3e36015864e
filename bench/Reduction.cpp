#include "bench/Reduction.h"

#include "backends/Context.h"
#include "bench/Measure.h"
#include "fuzz/RemoteJudge.h"
#include "fuzz/Report.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::formatv;

namespace lockstep::bench {
namespace {

struct Samples {
  std::vector<double> seconds;
  std::vector<double> ops;
};

double quantile(std::vector<double> values, double share) {
  llvm::sort(values);
  return values[size_t(std::ceil(share * double(values.size()))) - 1];
}

/// `mlir-reduce` keeps a candidate if its test fails.
std::string writeTest() {
  std::string path = scratchPath("is-interesting.sh");
  llvm::cantFail(writeFile(path,
                           "#!/bin/sh\n'" LOCKSTEP_BUILD_DIR "/bin/lockstep' check \"$1\" --jobs=1 "
                           "--backend=interp --pass-pipeline=\"$PIPELINE\" >/dev/null 2>&1\n"
                           "test $? != 1\n"));
  llvm::cantFail(
      llvm::errorCodeToError(llvm::sys::fs::setPermissions(path, llvm::sys::fs::owner_all)));
  return path;
}

} // namespace

void timeReductions(uint64_t seed, unsigned failures) {
  RemoteJudge judge({}, {});
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::string test = writeTest();
  std::string input = scratchPath("failure.mlir");
  std::string output = scratchPath("reduced.mlir");
  auto lowerings = llvm::filter_to_vector(llvm::make_pointer_range(presets()),
                                          std::mem_fn(&Preset::isUpstreamLinked));
  std::vector<uint64_t> next(lowerings.size());
  std::vector<double> before;
  Samples ours;
  Samples theirs;
  while (before.size() < failures) {
    size_t turn = before.size() % lowerings.size();
    Sequence::Item item = Sequence{seed, {lowerings[turn]}}.at(next[turn]++, {}, context.get());
    Case trial(item.program, item.pipeline);
    trial.inputs = item.preset->inputs;
    trial.backends = {true, false, false};
    if (!isFinding(judge.judge(trial).front().verdict))
      continue;
    before.push_back(double(Census(*item.program.module).ops));
    llvm::cantFail(writeFile(input, toTestFile(item.program, item.pipeline, "")));

    auto [usage, document] =
        launchForDocument({"reduce", input, "-o", output, "--jobs=1", "--backend=interp"});
    ours.seconds.push_back(usage.cpuSeconds);
    ours.ops.push_back(
        double(document.getArray("results")->front().getAsObject()->getArray("ops")->size()));

    Usage other =
        launch({"/usr/bin/env", "PIPELINE=" + item.pipeline, LLVM_TOOLS_DIR "/mlir-reduce", input,
                "-o", output, "--reduction-tree=test=" + test});
    // Where it gives up, its user is left with the program as it was.
    auto left = llvm::expectedToOptional(
        parseModule((*llvm::MemoryBuffer::getFile(other.status == 0 ? output : input))->getBuffer(),
                    context.get()));
    theirs.seconds.push_back(other.cpuSeconds);
    theirs.ops.push_back(left ? double(Census(**left).ops) : before.back());
  }

  llvm::outs() << "| Reducer | Median ops | 90% have at most | Median CPU, s | Total CPU, s |\n"
                  "|---|---|---|---|---|\n"
               << formatv("| none | {0:F0} | {1:F0} | | |\n", quantile(before, 0.5),
                          quantile(before, 0.9));
  for (const auto &[name, samples] : {std::pair("lockstep reduce", ours), {"mlir-reduce", theirs}})
    llvm::outs() << formatv("| {0} | {1:F0} | {2:F0} | {3:F2} | {4:F1} |\n", name,
                            quantile(samples.ops, 0.5), quantile(samples.ops, 0.9),
                            quantile(samples.seconds, 0.5), llvm::sum_of(samples.seconds));
  llvm::outs() << formatv(
      "\nLockstep's result is larger for {0} of {1} failures.\n",
      llvm::count_if(llvm::zip(ours.ops, theirs.ops),
                     [](auto pair) { return std::get<0>(pair) > std::get<1>(pair); }),
      failures);
}

} // namespace lockstep::bench
