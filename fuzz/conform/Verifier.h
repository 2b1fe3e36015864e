// Asks a compiler, linked or outside, which functions it accepts.
#pragma once

#include "backends/Worker.h"
#include "backends/outside/Tool.h"
#include "oracles/Judge.h"

#include <deque>

namespace lockstep::conform {

/// Nothing if the function was accepted. A rejection is `Declined`.
using Answer = std::optional<CompileFailure>;

class Verifier {
public:
  /// Make it before starting any thread.
  Verifier(const Toolchain &toolchain, const Limits &limits, unsigned jobs);

  /// Verifies each text, and runs `pipeline` on it. Thousands share a module, so their symbols must
  /// differ.
  std::vector<Answer> ask(llvm::ArrayRef<std::string> texts, llvm::StringRef pipeline);

  /// The same, with a module for each text. That is slower, but an error of the parser then costs
  /// no more than any other.
  std::vector<Answer> askApart(llvm::ArrayRef<std::string> texts, llvm::StringRef pipeline) {
    return askApart(texts, pipeline, 0);
  }

  /// `text` as this compiler's release spells it.
  std::string spell(std::string text) const;

  bool isOutside() const { return tool.has_value(); }
  /// For people: which compiler it is.
  std::string describe() const;

private:
  struct Log;

  Log run(const std::string &text, llvm::StringRef pipeline, unsigned job);
  void askTogether(llvm::ArrayRef<std::string> texts, llvm::StringRef pipeline, unsigned job,
                   llvm::MutableArrayRef<Answer> answers);
  std::vector<Answer> askApart(llvm::ArrayRef<std::string> texts, llvm::StringRef pipeline,
                               unsigned job);

  Toolchain toolchain;
  unsigned jobs;
  /// Either the tool, or a worker for each job.
  std::optional<Tool> tool;
  std::deque<Worker> workers;
  std::string version;
};

} // namespace lockstep::conform
