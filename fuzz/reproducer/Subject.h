// A failure that is being written up, and the two texts about it.
#pragma once

#include "fuzz/RemoteJudge.h"

namespace lockstep {

struct Subject {
  /// As the worker sees `other` under `passes`: on the input that shows the fault, or else on any
  /// that is defined.
  llvm::Expected<Facts> ask(Question question, const Program &other, llvm::StringRef passes) const {
    Case item(other, passes.str());
    if (!outcome.counterexample) {
      item.inputs = 8;
      item.isPatient = false;
    }
    return judge.consult(question, item);
  }
  llvm::Expected<Facts> ask(Question question) const { return ask(question, program, pipeline); }

  Program program;
  /// In the form that `mlir-opt --pass-pipeline` takes.
  std::string pipeline;
  const Outcome &outcome;
  RemoteJudge &judge;
};

/// A lit test that fails for as long as the fault exists.
std::string writeLitTest(const Subject &subject);

/// Markdown that holds `test`, and `assembly` unless that is empty.
std::string writeBugReport(const Subject &subject, llvm::StringRef test, llvm::StringRef assembly);

} // namespace lockstep
