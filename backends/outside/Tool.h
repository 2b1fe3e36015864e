// An `mlir-opt`-like program, which compiles many modules in one launch.
#pragma once

#include "backends/Compiler.h"

#include <chrono>

namespace lockstep {

/// Starts the message of a failure that came before any pass, and is not about the program's text.
constexpr llvm::StringLiteral startFailure = "the compiler fails: ";

class Tool {
public:
  struct Job {
    std::string module;
    std::string pipeline;
    bool verifies = true;
  };

  struct Answer {
    /// Empty if the job failed.
    std::string output;
    /// A refusal by the verifier is `Declined` too. The pass is empty if none had begun.
    CompileFailure failure;
    /// The line of the job's module that the failure is about, or 0.
    unsigned line = 0;
    /// The lines before the module in the file that the tool read.
    unsigned linesBefore = 0;

    /// The line of the job's module that a location in the output stands for, or 0.
    unsigned lineOf(mlir::Location location) const;
  };

  Tool(std::string path, std::vector<std::string> plugins, unsigned timeoutSeconds)
      : path(std::move(path)), plugins(std::move(plugins)), timeoutSeconds(timeoutSeconds) {}

  /// A launch that dies, hangs or leaves a job unaccounted for is split until that job is alone.
  std::vector<Answer> run(llvm::ArrayRef<Job> jobs, bool printsGenericForm = false);

  /// The line of `--version` that names one; empty if there is none. The tool is asked once for
  /// this process and all that are later forked from it. Not for threads.
  std::string version() const;

  struct Launch {
    std::string output;
    std::string log;
    /// Set if the tool did not come to its end.
    std::optional<CompileFailure> death;
  };

  /// Runs the tool once, on a file that holds `input`, with `limit` seconds of CPU or else the
  /// usual.
  Launch launch(llvm::ArrayRef<std::string> flags, std::optional<llvm::StringRef> input,
                std::optional<unsigned> limit = std::nullopt) const;

private:
  using Seconds = std::chrono::duration<double>;

  unsigned limitFor(size_t jobs) const;
  void settle(llvm::ArrayRef<Job> jobs, llvm::MutableArrayRef<Answer> answers,
              bool printsGenericForm);
  void settleHalves(llvm::ArrayRef<Job> jobs, llvm::MutableArrayRef<Answer> answers,
                    bool printsGenericForm);

  std::string path;
  std::vector<std::string> plugins;
  unsigned timeoutSeconds;
  /// The shortest launch so far.
  Seconds quickest{timeoutSeconds};
  /// The pipelines with a pass that the tool lacks, each with its complaint.
  llvm::StringMap<std::string> refusals;
};

} // namespace lockstep
