// Emits the LLVM dialect idioms that several op families share.
#pragma once

#include "lowerings/common/Rule.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace lockstep::spirv_to_llvm {

/// Unless stated otherwise, each method takes scalars as well as vectors.
class LLVMBuilder : public RuleBuilder {
public:
  using RuleBuilder::RuleBuilder;

  /// Declines the op if one of its results has no LLVM type.
  mlir::LogicalResult checkTypes() const;

  mlir::Value constant(mlir::Type type, mlir::Attribute value);
  mlir::Value intConstant(mlir::Type type, int64_t value);
  mlir::Value floatConstant(mlir::Type type, double value);

  mlir::Value compare(mlir::LLVM::ICmpPredicate predicate, mlir::Value lhs, mlir::Value rhs);
  mlir::Value compare(mlir::LLVM::FCmpPredicate predicate, mlir::Value lhs, mlir::Value rhs);
  /// Returns whether the integer `value` equals `number`.
  mlir::Value equals(mlir::Value value, int64_t number);
  mlir::Value select(mlir::Value condition, mlir::Value onTrue, mlir::Value onFalse);
  /// Returns `x`, or `y` if `x` is NaN or `y` compares to `x` as `predicate` says. Unlike LLVM's
  /// `minnum` and `maxnum`, this also passes over a signalling NaN.
  mlir::Value pickNumber(mlir::LLVM::FCmpPredicate predicate, mlir::Value x, mlir::Value y);

  /// Extends or truncates integers to `width` bits.
  mlir::Value resize(mlir::Value value, unsigned width, bool isSigned);
  /// Converts floats to `element`, which is their type or has another width. Rounds to nearest.
  mlir::Value convertFloat(mlir::Value value, mlir::Type element);

  /// Returns the components of a vector, array or struct. A scalar is its own only component.
  llvm::SmallVector<mlir::Value> split(mlir::Value value);
  /// Builds a value of `type` from its components: the inverse of `split`.
  mlir::Value join(mlir::Type type, Values components);
  /// Returns one component of a vector, array or struct.
  mlir::Value extract(mlir::Value composite, int64_t index);
  /// Returns a vector, array or struct with one component replaced.
  mlir::Value insert(mlir::Value composite, int64_t index, mlir::Value component);
  /// Repeats `scalar` in the shape of `shape`.
  mlir::Value splat(mlir::Type shape, mlir::Value scalar);
};

} // namespace lockstep::spirv_to_llvm
