// Makes a failing program small.
#pragma once

#include "fuzz/RemoteJudge.h"
#include "fuzz/reduce/Size.h"
#include "fuzz/reduce/Step.h"

namespace lockstep {

struct Failure {
  Failure clone() const { return {program.clone(), pipeline, outcome, seed}; }

  Program program;
  std::string pipeline;
  Outcome outcome;
  /// Of the inputs that showed it, for one that is too large to write down.
  uint64_t seed = 0;
};

/// `program` under `pipeline`, on its own input and some that are drawn as the failure's were.
Case caseOf(const Program &program, const std::string &pipeline, const Failure &failure);

/// The failure of a case that a worker has read.
Failure failureOf(const Case &item, const Outcome &outcome, mlir::MLIRContext *context);

/// Keeps the program valid and, if it was, defined; and the fault the same fault. The best program
/// so far always carries its failing input.
class Reducer {
public:
  /// Once `isCancelled`, each stage returns at once.
  Reducer(Failure failure, RemoteJudge &judge, std::function<bool()> isCancelled);

  /// The stages, in this order. The first leaves few ops and passes, and names the pattern at
  /// fault. After the second, whatever is unusual about a type is needed for the fault.
  void shrinkOps();
  void simplifyTypes();
  /// Shrinks shapes, attributes, constants, inputs and the passes' options.
  void polish();

  const Failure &best() const { return current; }

  /// Called whenever `best` has become smaller.
  std::function<void()> onProgress = [] {};

private:
  struct Candidate {
    Program program;
    std::string pipeline;
  };

  void exhaust(llvm::ArrayRef<llvm::ArrayRef<Step>> groups);
  bool apply(const Step &step);
  size_t width() const;
  std::optional<Program> draft(llvm::ArrayRef<Edit> edits);
  void dropPasses();
  void dropTwin();
  void dropOptions();
  /// Adopts the first candidate that shows the fault, and gives its position.
  std::optional<size_t> acceptFirst(llvm::MutableArrayRef<Candidate> candidates, bool keepsInput);
  bool accept(Program program, const std::string &pipeline, bool keepsInput = false);
  bool isSameFault(const Outcome &outcome) const;
  void adopt(Program program, std::string pipeline, Outcome outcome);

  RemoteJudge &judge;
  std::function<bool()> isCancelled;
  Failure current;
  Size size;
  std::optional<Trace> trace;
  /// Hashes of the candidates that did not show the fault.
  llvm::DenseSet<uint64_t> rejected;
  size_t rejectedInARow = 0;
  /// Whether the program was defined to begin with, and needed no long run to show it.
  bool endsSoon = false;
  bool keepsDeadOps = true;
  bool knowsPattern = false;
  /// Whether the fault may need -O2.
  bool optimizes = false;
};

/// Judges the failure on `backends` in a fresh worker. Gives nothing if it does not fail there.
/// With `isHasty`, a tiny program gets little time, so a timeout then proves nothing.
std::optional<Failure> replay(const Failure &failure, RemoteJudge &judge, const Backends &backends,
                              bool isHasty = false);

} // namespace lockstep
