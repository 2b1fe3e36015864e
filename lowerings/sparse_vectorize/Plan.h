// Decides whether the trips of a loop can run side by side, and changes nothing.
#pragma once

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/Error.h"

namespace mlir::vector {
enum class CombiningKind : uint32_t;
} // namespace mlir::vector

namespace lockstep::sparse_vectorize {

/// How a value differs from one trip to the next. Each case but the first is also every later one.
enum class Variation {
  Uniform,
  /// Greater by one.
  Consecutive,
  /// Never the same twice.
  Distinct,
  Any,
};

/// A `memref.load` or a `memref.store`.
struct Access {
  static std::optional<Access> of(mlir::Operation *op);

  mlir::TypedValue<mlir::MemRefType> buffer;
  mlir::ValueRange subscripts;
  /// Null for a load.
  mlir::Value stored;
};

struct Plan {
  Variation variationOf(mlir::Value value) const { return variations.lookup(value); }
  bool isUniform(mlir::Value value) const { return variationOf(value) == Variation::Uniform; }

  mlir::scf::ForOp loop;
  /// The load that gives the loop's end, as it does for a compressed level; or null.
  mlir::memref::LoadOp loadOfEnd;
  llvm::DenseMap<mlir::Value, Variation> variations;
  /// For each value that the loop carries, how its lanes are combined. None if it stays a scalar,
  /// because every trip yields the same.
  llvm::SmallVector<std::optional<mlir::vector::CombiningKind>, 2> reductions;
  /// The accumulators, and the values computed from them.
  llvm::DenseSet<mlir::Value> partialResults;
};

/// The error completes "this loop stays scalar: ".
llvm::Expected<Plan> makePlan(mlir::scf::ForOp loop);

/// Fills in `reductions` and `partialResults`.
llvm::Error findReductions(Plan &plan);

/// Fails if one trip may write what another reads or writes.
llvm::Error checkIndependence(const Plan &plan);

} // namespace lockstep::sparse_vectorize
