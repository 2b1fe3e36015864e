// Mismatches in the terms of the source program.
#pragma once

#include "oracles/Execution.h"

namespace lockstep {

/// One element of a row of results, in the type that the user wrote.
std::string describeAt(llvm::ArrayRef<Element> row, size_t element, const Expectation &expectation);

/// The input of `culprit`'s mismatch, with what every execution made of it.
Counterexample explain(const Execution &culprit, llvm::ArrayRef<Execution> executions,
                       const Expectation &expectation, mlir::FunctionOpInterface source);

/// The result that holds an element of a row, and the element's offset in it.
std::pair<size_t, size_t> locate(size_t element, const Signature &signature);

/// The value of `source` that an element of a row of results is part of.
mlir::Value outputAt(size_t element, mlir::FunctionOpInterface source, const Signature &signature);

} // namespace lockstep
