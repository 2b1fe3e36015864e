// The pieces of a lit test, written so that a user's text stays text.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace lockstep {

/// `word` as one argument in a RUN line.
std::string shellQuoted(llvm::StringRef word);

/// `text` as comment lines, in which neither lit nor FileCheck finds a directive.
std::string commented(llvm::StringRef text);

/// `module` in its custom form, or in the generic one if that does not parse back.
std::string printable(mlir::ModuleOp module);

/// `mlir-opt`, or `lockstep-opt` if `pipeline` has one of our passes.
llvm::StringRef optToolFor(llvm::StringRef pipeline);

} // namespace lockstep
