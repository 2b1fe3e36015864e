// What lowered code gives, and whether that is allowed.
#pragma once

#include "oracles/Expectation.h"

namespace lockstep {

/// The failure of lowered code that outgrows the interpreter although its source is tiny.
constexpr llvm::StringLiteral outgrowsMemory = "no result: it asks for a vast amount of memory";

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

/// The position of the first value in a row of results that is not allowed, or else of the first
/// such poison.
std::optional<size_t> firstDeparture(llvm::ArrayRef<Element> allowed,
                                     llvm::ArrayRef<Element> actual, llvm::ArrayRef<Run> runs);

/// Looks for a result that is not allowed, and makes it the execution's mismatch. `allowed` gives
/// the row that goes with each row of results, or an empty one to pass over it.
void compare(Execution &execution, const Expectation &expectation,
             llvm::function_ref<llvm::ArrayRef<Element>(size_t)> allowed);

} // namespace lockstep
