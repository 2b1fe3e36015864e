// A `main` with which `mlir-runner` shows one scalar of a function's results.
#pragma once

#include "oracles/Expectation.h"
#include "oracles/Program.h"

namespace lockstep {

struct Driver {
  std::string name;
  /// `i32` or `i64`.
  mlir::IntegerType type;
  /// What it returns if the function is right.
  int64_t right = 0;
  /// What that number is, for people.
  std::string meaning;
};

/// Adds a function that calls `callee` on the first input of `expectation`, and returns the scalar
/// at `element` of the results, or whether that is allowed. As far as the types permit, it has only
/// `llvm` ops, which the pipeline under test leaves alone.
Driver addDriver(mlir::FunctionOpInterface callee, const Expectation &expectation, size_t element);

} // namespace lockstep
