// Mismatches in the terms of the source program.
#pragma once

#include "oracles/Execution.h"

namespace lockstep {

/// One element of a row of results, in the type that the user wrote.
std::string describeAt(llvm::ArrayRef<Element> row, size_t element, const Expectation &expectation);

/// The input of `culprit`'s mismatch, with what every execution made of it.
Counterexample explain(const Execution &culprit, llvm::ArrayRef<Execution> executions,
                       const Expectation &expectation, mlir::FunctionOpInterface source);

/// The index of the result that holds `element`.
size_t resultHolding(size_t element, const Signature &signature);

} // namespace lockstep
