// What a program may give on a backend that is allowed more than the host.
#pragma once

#include "oracles/Execution.h"

namespace lockstep {

class Interpreter;

/// Running the reference again is costly, so it is done only for the rows that need it.
class Widening {
public:
  Widening(const Environment &wider, mlir::FunctionOpInterface source,
           const Expectation &expectation);
  ~Widening();

  /// Whether an input that only the wider environment makes undefined can do no more than give a
  /// wrong value: the source has no control flow, memory or tensors.
  bool isHarmless() const;

  /// Takes out of `rows` those that are undefined in the wider environment. Gives the number of the
  /// others' elements that it constrains.
  uint64_t keepDefined(std::vector<uint32_t> &rows);

  /// As the function of that name. A row that turns out to be undefined leaves the execution.
  void compare(Execution &execution);

private:
  std::optional<llvm::ArrayRef<Element>> allowedFor(uint32_t row);

  Environment wider;
  mlir::FunctionOpInterface source;
  const Expectation &expectation;
  std::unique_ptr<Interpreter> interpreter;
  /// For each row that `keepDefined` kept.
  Rows allowed;
};

} // namespace lockstep
