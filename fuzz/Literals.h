// Values as users write and read them.
#pragma once

#include "oracles/Judge.h"

namespace lockstep {

/// The attribute for an argument of `type`. `text` is an MLIR attribute, whose type and `dense<>`
/// may be left out; `nan` or `inf`; or `@FILE`, in NumPy's, Matrix Market's or FROSTT's format.
llvm::Expected<mlir::Attribute> parseInput(llvm::StringRef text, mlir::Type type);

/// Gives `function` these inputs as the first to try, one for each argument.
llvm::Error pinInputs(mlir::FunctionOpInterface function, llvm::ArrayRef<std::string> inputs);

/// An MLIR attribute for each result. Poison is `#ub.poison`, and a value that is partly poison is
/// an array of its scalars.
std::vector<std::string> printResults(const Results &results);

} // namespace lockstep
