#include "api/Oracle.h"

#include "backends/Pipeline.h"
#include "fuzz/check/Check.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace lockstep {

bool Judgement::isPreserved() const {
  return llvm::all_of(functions,
                      [](const Function &each) { return each.verdict == nameOf(Verdict::Ok); });
}

llvm::Expected<Judgement> judgePipeline(StringRef source, StringRef pipeline,
                                        const OracleOptions &options) {
  if (options.timeoutSeconds == 0)
    return llvm::createStringError("timeoutSeconds must be at least 1");
  llvm::Expected<std::vector<Stage>> stages = parseStages(pipeline);
  if (!stages)
    return stages.takeError();
  CheckOptions check = {.pipelines = {.custom = toPipeline(*stages)},
                        .backends = {options.interp, options.cpu, options.vulkan},
                        .seed = options.seed};
  if (llvm::Error error = checkPipeline(check.pipelines.custom))
    return error;

  // A worker knows the passes that were registered before it was forked, so each call has its own.
  JudgePool judges(1, {.timeoutSeconds = options.timeoutSeconds},
                   {.seconds = options.timeoutSeconds});
  CheckReport report =
      checkBuffer(llvm::MemoryBuffer::getMemBufferCopy(source, "<source>"), check, judges);
  if (!report.errors.empty())
    return llvm::createStringError(llvm::join(report.errors, "\n"));
  if (report.results.empty())
    return llvm::createStringError("there is no function to check");

  Judgement judgement;
  llvm::raw_string_ostream out(judgement.report);
  for (const Result &result : report.results) {
    judgement.functions.push_back({result.function, nameOf(result.outcome.verdict).str()});
    if (result.outcome.verdict != Verdict::Ok)
      printDiagnostic(result, out);
  }
  printSummary(Summary(report.summary.tally), out);
  return judgement;
}

llvm::Expected<Judgement> judgePipeline(mlir::ModuleOp module, StringRef pipeline,
                                        const OracleOptions &options) {
  if (!module)
    return llvm::createStringError("the module is null");
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream);
  return judgePipeline(text, pipeline, options);
}

} // namespace lockstep
