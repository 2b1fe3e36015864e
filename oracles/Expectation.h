// What the reference allows a program to give, and whether an execution keeps to it.
#pragma once

#include "backends/Backend.h"
#include "oracles/Inputs.h"
#include "oracles/Outcome.h"

namespace lockstep {

/// The defined inputs of a program, with the allowed results of each.
struct Expectation {
  Environment environment;
  Signature signature;
  /// The types that the user wrote, which differ from the signature's if it was wrapped in words.
  llvm::SmallVector<mlir::Type> writtenArguments;
  llvm::SmallVector<mlir::Type> writtenResults;
  Rows inputs;
  Rows allowed;
  /// The most fuel that an input needed.
  uint64_t fuel = 0;
  Tally tally;
};

/// Runs the reference on what `source` gives. `function` is `written`, or that wrapped in words.
/// Fails, with the reason, if no input is defined.
llvm::Expected<Expectation> expect(mlir::FunctionOpInterface function,
                                   mlir::FunctionOpInterface written,
                                   const Environment &environment, InputSource &source);

/// One execution's first departure from what is allowed.
struct Mismatch {
  size_t row = 0;
  /// The element of the row of results.
  size_t element = 0;
  std::string allowed;
  /// Set if the execution gave no results at all.
  std::string failure;
  bool timedOut = false;
  /// The lowered op that failed.
  mlir::LocationAttr location;
};

/// What one backend made of some of the inputs.
struct Execution {
  BackendKind kind;
  std::string label;
  /// For each row of `results`, the row of the expectation.
  std::vector<uint32_t> rows;
  Rows results;
  std::optional<Mismatch> mismatch;
};

/// Follows one execution of `lowered` on every input. Leaves out the inputs on which it is
/// undefined: that is a mismatch, unless the source gives poison there and so is not defined
/// either.
llvm::Expected<Execution> interpret(mlir::FunctionOpInterface lowered,
                                    const Expectation &expectation, bool isVulkanCode);

/// Looks for a result that is not allowed, and makes it the execution's mismatch. `allowed` gives
/// the row that goes with each row of results.
void compare(Execution &execution, const Expectation &expectation,
             llvm::function_ref<llvm::ArrayRef<Element>(size_t)> allowed);

/// The input of `culprit`'s mismatch, with what every execution made of it.
Counterexample explain(const Execution &culprit, llvm::ArrayRef<Execution> executions,
                       const Expectation &expectation, mlir::FunctionOpInterface source);

/// The index of the result that holds `element`.
size_t resultHolding(size_t element, const Signature &signature);

} // namespace lockstep
