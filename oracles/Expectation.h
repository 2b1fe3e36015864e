// What the reference allows a program to give.
#pragma once

#include "backends/Backend.h"
#include "oracles/Inputs.h"
#include "oracles/Outcome.h"

namespace lockstep {

/// The defined inputs of a program, with the allowed results of each.
struct Expectation {
  Environment environment;
  Signature signature;
  /// The types that the user wrote, which differ from the signature's if it was wrapped. A sparse
  /// argument has its packed type, and a sparse result a dense one.
  llvm::SmallVector<mlir::Type> writtenArguments;
  llvm::SmallVector<mlir::Type> writtenResults;
  Rows inputs;
  Rows allowed;
  /// The most fuel that an input needed.
  uint64_t fuel = 0;
  /// Where a specification leaves lowered code a choice, the rows take turns at it, starting with
  /// this.
  bool firstChoice = false;
  Tally tally;
};

/// The elements of a row of results for which not everything is allowed.
size_t countConstrained(llvm::ArrayRef<Element> row);

/// Runs the reference on what `source` gives. `function` is `written`, or that wrapped in words.
/// Fails, with the reason, if no input is defined.
llvm::Expected<Expectation> expect(mlir::FunctionOpInterface function,
                                   mlir::FunctionOpInterface written,
                                   const Environment &environment, InputSource &source);

} // namespace lockstep
