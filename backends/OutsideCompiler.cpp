#include "backends/Compiler.h"
#include "backends/Context.h"
#include "backends/Pipeline.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace lockstep {
namespace {

class ScratchFile {
public:
  ScratchFile() {
    if (std::error_code error = llvm::sys::fs::createTemporaryFile("lockstep", "mlir", path))
      llvm::reportFatalUsageError(Twine("cannot create a temporary file: ") + error.message());
    remover.setFile(path);
  }

  std::string read() const {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  SmallString<64> path;

private:
  llvm::FileRemover remover;
};

/// The first `file:line:column: error: message` of a tool's standard error; else its first line.
CompileFailure firstErrorOf(StringRef log, MLIRContext *context) {
  static const llvm::Regex pattern("^(.*):([0-9]+):([0-9]+): error: (.*)$", llvm::Regex::Newline);
  SmallVector<StringRef, 5> parts;
  unsigned line = 0;
  unsigned column = 0;
  if (!pattern.match(log, &parts) || parts[2].getAsInteger(10, line) ||
      parts[3].getAsInteger(10, column))
    return {.message = log.trim().split('\n').first.str()};
  return {.message = parts[4].str(),
          .location = FileLineColLoc::get(context, parts[1], line, column)};
}

class OutsideCompiler final : public Compiler {
public:
  OutsideCompiler(std::string path, std::vector<std::string> plugins, unsigned timeoutSeconds)
      : path(std::move(path)), plugins(std::move(plugins)), timeoutSeconds(timeoutSeconds) {}

  std::optional<CompileFailure> compile(OwningOpRef<ModuleOp> &module,
                                        StringRef pipeline) override {
    std::string text;
    llvm::raw_string_ostream stream(text);
    module->print(stream, OpPrintingFlags().enableDebugInfo());
    std::optional<CompileFailure> failure = launch(text, pipeline, module);
    if (!failure)
      return failure;
    // Find the pass, by running ever longer parts of the pipeline.
    std::vector<Stage> stages = llvm::cantFail(parseStages(pipeline));
    for (size_t count = 1; count <= stages.size(); ++count) {
      OwningOpRef<ModuleOp> partial = module->clone();
      std::optional<CompileFailure> early =
          count == stages.size()
              ? failure
              : launch(text, toPipeline(ArrayRef(stages).take_front(count)), partial);
      if (early) {
        early->pass = stages[count - 1].pass;
        return early;
      }
    }
    return failure;
  }

private:
  /// The tool's verifier is off, so that its exit status tells only whether a pass gave up.
  std::optional<CompileFailure> launch(StringRef text, StringRef pipeline,
                                       OwningOpRef<ModuleOp> &module) {
    ScratchFile input;
    ScratchFile output;
    ScratchFile log;
    std::error_code error;
    llvm::raw_fd_ostream(input.path, error) << text;
    std::vector<std::string> arguments = {path,
                                          input.path.str().str(),
                                          "--verify-each=false",
                                          "--mlir-print-debuginfo",
                                          "--mlir-disable-threading",
                                          "--allow-unregistered-dialect"};
    for (const std::string &plugin : plugins)
      arguments.push_back("--load-pass-plugin=" + plugin);
    arguments.push_back(("--pass-pipeline=" + pipeline).str());

    std::string death;
    int status =
        llvm::sys::ExecuteAndWait(path, llvm::to_vector_of<StringRef>(arguments), std::nullopt,
                                  {StringRef(), output.path.str(), log.path.str()}, timeoutSeconds,
                                  /*MemoryLimit=*/0, &death);
    MLIRContext *context = module->getContext();
    if (StringRef(death).contains("timed out"))
      return CompileFailure{CompileFailure::TimedOut, "the tool did not finish in time"};
    // A wrapper script reports its child's signal as 128 and the number.
    if (status == -2 || status > 128)
      return CompileFailure{CompileFailure::Crashed,
                            status > 128 ? "exit status " + std::to_string(status) : death};
    if (status != 0)
      return firstErrorOf(log.read() + death, context);

    FirstError first(context);
    OwningOpRef<ModuleOp> result = parseSourceString<ModuleOp>(
        output.read(), ParserConfig(context, /*verifyAfterParse=*/false));
    if (!result)
      return CompileFailure{.message = "cannot read the tool's output: " + first.message};
    if (failed(verify(*result)))
      return CompileFailure{CompileFailure::InvalidIR, first.message, "", first.location};
    module = std::move(result);
    return std::nullopt;
  }

  std::string path;
  std::vector<std::string> plugins;
  unsigned timeoutSeconds;
};

} // namespace

std::unique_ptr<Compiler> makeOutsideCompiler(std::string path, std::vector<std::string> plugins,
                                              unsigned timeoutSeconds) {
  return std::make_unique<OutsideCompiler>(std::move(path), std::move(plugins), timeoutSeconds);
}

} // namespace lockstep
