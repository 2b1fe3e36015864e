// `lockstep-fuzz-LOWERING`: a plain libFuzzer target, which aborts at its first finding.
#include "fuzz/InputSearch.h"
#include "fuzz/Report.h"
#include "fuzz/libfuzzer/Feedback.h"
#include "fuzz/libfuzzer/Tracer.h"

#include "llvm/Support/Path.h"

using namespace lockstep;
using llvm::StringRef;

static Tracer *tracer = nullptr;
static bool testsOurs = true;

/// libFuzzer leaves flags that start with two dashes to its target.
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  StringRef name = llvm::sys::path::filename(**argv);
  name.consume_front("lockstep-fuzz-");
  Sequence sequence = {.lowerings = {findPreset(name)},
                       .pipelines = {.implementation = Implementation::Lockstep}};
  if (!sequence.lowerings.front())
    llvm::reportFatalUsageError("run this program by the name lockstep-fuzz-LOWERING");
  for (StringRef flag : llvm::ArrayRef(*argv, *argc).drop_front()) {
    if (flag == "--impl=upstream")
      sequence.pipelines.implementation = Implementation::Upstream;
    else if (flag.starts_with("--") && flag != "--impl=lockstep")
      llvm::reportFatalUsageError(
          "there is no flag '" + flag +
          "'; there are --impl=upstream, and libFuzzer's, which -help=1 lists");
  }
  testsOurs = sequence.pipelines.implementation == Implementation::Lockstep;
  tracer = new Tracer({}, std::move(sequence));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto [item, features] = tracer->trace(llvm::toStringRef(llvm::ArrayRef(data, size)), {});
  feedBack(features);
  // Wrong code that really ran could wreck libFuzzer's process.
  Task task = {&item.program,
               item.pipeline,
               searchInputs(item.seed, item.preset->inputs),
               {true, false, false}};
  Outcome outcome = tracer->judge().judge(task).front();
  // MLIR's passes around ours have faults too, which would end every run within seconds.
  bool isOthers = testsOurs && !outcome.pass.empty() && outcome.pass != item.preset->ours;
  if (!isFinding(outcome.verdict) || isOthers)
    return 0;
  llvm::errs() << toTestFile(item.program, item.pipeline,
                             nameOf(outcome.verdict).str() + ": " + headline(outcome) + "\n" +
                                 details(outcome, {}, "  "));
  std::abort();
}
