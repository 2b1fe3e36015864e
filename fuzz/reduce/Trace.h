// The values inside a program on its failing input.
#pragma once

#include "oracles/Expectation.h"
#include "oracles/Program.h"

namespace lockstep {

/// Whether the reference finds an input on which `program` is defined and ends soon.
bool isDefined(const Program &program);

class Trace {
public:
  /// `program` must outlive the trace, unchanged. It is run when first asked about.
  explicit Trace(const Program &program) : program(program) {}

  /// Null for values outside the function's entry block, and where the reference cannot tell.
  mlir::Attribute valueOf(mlir::Value value);

private:
  void run();

  const Program &program;
  bool hasRun = false;
  std::optional<Expectation> expectation;
  /// Each value's type, with a static shape, and where it starts in the row of results.
  llvm::DenseMap<mlir::Value, Member> places;
};

} // namespace lockstep
