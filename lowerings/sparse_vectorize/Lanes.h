// The body of a vector loop in the making: what stands for each value of the scalar loop.
#pragma once

#include "lowerings/sparse_vectorize/Plan.h"
#include "lowerings/sparse_vectorize/SparseVectorize.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"

namespace lockstep::sparse_vectorize {

struct Lanes {
  mlir::VectorType typeOf(mlir::Type element) const;
  /// `number` in every lane.
  mlir::Value constant(mlir::Type element, int number) const;
  mlir::Value broadcast(mlir::Value scalar) const;
  /// 0, 1, 2 and so on, as indices.
  mlir::Value numbers() const;

  /// What a uniform or consecutive value of the scalar loop is in the first lane.
  mlir::Value firstOf(mlir::Value value) const { return scalars.lookupOrDefault(value); }
  /// What any value of the scalar loop is in all lanes.
  mlir::Value allOf(mlir::Value value) const;

  const Plan &plan;
  const SparseVectorizeOptions &options;
  mlir::ImplicitLocOpBuilder &builder;
  /// Which lanes stand for a trip of the scalar loop. The first always does.
  mlir::Value mask;
  mlir::IRMapping scalars;
  mlir::IRMapping vectors;
};

/// Emits `access` for the active lanes. Returns what a load gives, with zeros in the other lanes.
mlir::Value widenAccess(const Lanes &lanes, const Access &access);

} // namespace lockstep::sparse_vectorize
