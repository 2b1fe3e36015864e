// What is too deep or too large in a user's IR. MLIR's parser, printer and walkers all recurse.
#pragma once

#include "oracles/Outcome.h"

#include "mlir/IR/Operation.h"

namespace lockstep {

/// A limit that is passed: where, and in words with the remedy.
struct Excess {
  Place place;
  std::string message;
};

/// Brackets that nest too deeply, or an expression that is too long, before any parser sees them.
std::optional<Excess> findExcess(llvm::StringRef text);

/// The same in IR, where aliases and bytecode reach any depth or size without brackets.
std::optional<Excess> findExcess(mlir::Operation *root);

/// Why the reference cannot hold a value of `type` for its size, or nothing.
std::string whyOversized(mlir::Type type);

/// The first value of such a type.
std::optional<Excess> findOversizedValue(mlir::Operation *root);

} // namespace lockstep
