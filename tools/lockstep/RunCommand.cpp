#include "tools/lockstep/Flags.h"

#include "backends/Context.h"
#include "fuzz/Npy.h"
#include "fuzz/check/Run.h"

#include "mlir/AsmParser/AsmParser.h"

namespace cl = llvm::cl;

namespace lockstep {

static cl::opt<std::string> path(cl::Positional, cl::Required, cl::sub(commands().run),
                                 cl::cat(commands().category), cl::desc("<file or ->"));

llvm::Expected<ExitStatus> runRun(Settings &settings) {
  RemoteJudge judge(settings.toolchain, settings.limits);
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<TestFile> file = TestFileReader(settings.limits).load(path, context.get());
  if (!file)
    return file.takeError();
  llvm::Expected<std::vector<std::string>> values =
      runFunction(*file, settings.check, settings.runBackend, judge);
  if (!values)
    return values.takeError();

  for (auto [index, value] : llvm::enumerate(*values)) {
    if (settings.out.empty()) {
      settings.text() << value << '\n';
      continue;
    }
    std::string name = settings.out + "/result" + std::to_string(index) + ".npy";
    FirstError quiet(context.get());
    llvm::Expected<std::string> bytes = encodeNpy(mlir::parseAttribute(value, context.get()));
    if (llvm::Error error =
            bytes ? writeFile(name, *bytes) : llvm::createFileError(name, bytes.takeError()))
      return error;
    settings.text() << name << '\n';
  }
  if (llvm::Error error =
          settings.writeJson(llvm::json::Object{{"format", 1}, {"values", *values}}))
    return error;
  return NothingToReport;
}

} // namespace lockstep
