// Questions about a module that the backends and the oracle both ask.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lockstep {

/// The function with a body that is named `name`, at any depth; or null.
mlir::FunctionOpInterface findFunction(mlir::Operation *root, llvm::StringRef name);

/// The ops that return from `function`.
llvm::SmallVector<mlir::Operation *, 1> returnsOf(mlir::FunctionOpInterface function);

/// What occurs in a module.
class Census {
public:
  explicit Census(mlir::Operation *root);

  bool has(llvm::StringRef dialect) const { return llvm::is_contained(dialects, dialect); }
  /// Whether the name of some op starts with `prefix`.
  bool hasOpsLike(llvm::StringRef prefix) const;
  /// Whether every op is of one of these dialects.
  bool hasOnly(llvm::ArrayRef<llvm::StringRef> allowed) const;

  bool hasTensors = false;
  bool hasSparseTensors = false;
  bool hasIndex = false;
  bool hasCalls = false;
  /// Ops other than modules, functions, constants and terminators.
  size_t ops = 0;
  /// The elements of all values with static shapes: a measure of the work in one run. A large
  /// sparse tensor counts as a small one.
  uint64_t elements = 0;
  llvm::SmallVector<llvm::StringRef, 8> dialects;

private:
  llvm::SmallVector<llvm::StringRef, 32> names;
};

/// Whether an op in `root` gives a vector.
bool hasVectors(mlir::Operation *root);

/// Whether an op counts in `Census::ops`.
bool isComputation(mlir::Operation *op);

} // namespace lockstep
