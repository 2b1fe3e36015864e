#include "tools/lockstep/Flags.h"

#include "backends/Context.h"
#include "fuzz/reduce/Triage.h"

#include "llvm/Support/FileSystem.h"

namespace cl = llvm::cl;

namespace lockstep {

static cl::opt<std::string> path(cl::Positional, cl::Required, cl::sub(commands().reduce),
                                 cl::cat(commands().category), cl::desc("<file or ->"));
static cl::opt<std::string> output("o", cl::init("-"), cl::value_desc("file"),
                                   cl::sub(commands().reduce), cl::cat(commands().category),
                                   cl::desc("Where the reproducer goes; its report goes beside it "
                                            "(default: standard output)"));

/// The reproducer is `output` itself, and the other files take its stem.
static llvm::Error save(llvm::ArrayRef<ReproducerFile> files) {
  for (const ReproducerFile &file : output == "-" ? files.take_front() : files) {
    llvm::StringRef stem = output;
    stem.consume_back(".mlir");
    if (llvm::Error error =
            writeFile(&file == files.begin() ? output : stem.str() + file.suffix, file.text))
      return error;
  }
  return llvm::Error::success();
}

llvm::Expected<ExitStatus> runReduce(Settings &settings) {
  if (output == "-" && settings.json == "-")
    return llvm::createStringError("with --json -, name the reproducer's file with -o");
  if (output.empty() || llvm::sys::fs::is_directory(path))
    return llvm::createStringError("reduce takes one file, and -o the name of another");
  if (llvm::Error error = checkWritable("-o", output))
    return error;
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits);
  if (llvm::Error error = settings.findBackends(judges.front()))
    return error;
  CheckReport report = checkFiles(path.getValue(), settings.check, judges);
  if (!report.errors.empty())
    return llvm::createStringError(report.errors.front());
  if (report.failures.empty())
    return llvm::createStringError(
        "there is nothing to reduce: 'lockstep check' reports no fault in " + path);

  const auto &[item, outcome] = report.failures.front();
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Failure failure = failureOf(item, outcome, context.get());
  const Preset *preset = presetOf(item.pipeline);
  const std::atomic<bool> &isInterrupted = catchInterrupts();
  std::string whyUnsaved;
  Triage reduced =
      triage(failure, judges.front(),
             {.lowering = preset ? preset->name : "pipeline",
              .backends = settings.check.backends,
              .isCancelled = [&] { return isInterrupted || !whyUnsaved.empty(); },
              // Even a run that is killed leaves its best program.
              .onProgress =
                  [&](const Failure &best) {
                    if (output != "-")
                      whyUnsaved = llvm::toString(writeFile(
                          output, toTestFile(best.program, best.pipeline, headline(best.outcome))));
                  }});
  if (!reduced.finding)
    return llvm::createStringError("the fault did not happen again in a fresh process: " +
                                   headline(outcome));
  if (llvm::Error error = save(reduced.finding->files))
    return error;

  Result &result = reduced.finding->result;
  result.file = result.reproducer = output;
  result.hits = 1;
  llvm::raw_ostream &out = output == "-" ? llvm::errs() : settings.text();
  printDiagnostic(result, out);
  out << llvm::formatv("{0} from {1} ops to {2}\n",
                       isInterrupted ? "Interrupted, having gone" : "Reduced",
                       grouped(opNamesOf(failure.program).size()), grouped(result.ops.size()));
  out.flush();
  if (llvm::Error error = settings.writeJson(toDocument(report.summary, result)))
    return error;
  return NothingToReport;
}

} // namespace lockstep
