// A TOSA graph as it grows: the tensors in scope, and new arguments and constants.
#pragma once

#include "fuzz/generators/FunctionBuilder.h"
#include "fuzz/generators/tosa/Tensors.h"

namespace lockstep::tosagen {

/// What sets one program apart. The shares are in percent.
struct Habits {
  explicit Habits(Choices &choices);

  /// The element types that the program may use.
  llvm::SmallVector<Kind, 12> kinds = {Kind::Bool, Kind::I8, Kind::I16, Kind::I32, Kind::F32};
  /// Of the first dimensions of arguments, and of the others, those that are dynamic.
  unsigned dynamicBatchShare = 0;
  unsigned dynamicShare = 0;
  /// Of zero points, shifts, multipliers, tables and pad constants, those that are arguments.
  unsigned runTimeShare;
  /// Of new tensors, those that stay near zero, so that more ops can take what comes of them.
  unsigned tameShare;
  /// Of constants, those that are made to repeat one element.
  unsigned splatShare;
  /// Of constants that are no parameters, those whose elements are in a resource.
  unsigned resourceShare;
};

class Graph {
public:
  /// The graph is to have `goal` ops.
  Graph(Workshop &workshop, unsigned goal);

  /// How many more ops may be added.
  int room() const { return int(goal) - int(function.workshop.ops); }

  /// A tensor in scope for which `fits` holds, preferably an unused one.
  std::optional<Tensor> find(llvm::function_ref<bool(const Tensor &)> fits);
  llvm::ArrayRef<Tensor> tensors() const { return scope; }

  /// A new argument or constant in `domain`. It has the sizes of `shape`, of which any may be
  /// dynamic. It is mostly a constant if `beside` is, so that the op which takes both can fold.
  Tensor fresh(Kind kind, Shape shape, Bounds domain = {}, mlir::Value beside = {});
  /// A tensor in scope with these sizes and in `domain`, or else a fresh one.
  Tensor operand(Kind kind, const Shape &shape, Bounds domain = {}, mlir::Value beside = {});
  /// A compile-time operand of `length` elements: a constant, or by EXT-DYNAMIC an argument.
  Tensor parameter(Kind kind, Bounds domain, int64_t length = 1);
  Tensor zeroPoint(Kind kind);

  Tensor constant(Kind kind, Shape shape, Bounds domain);
  /// An i32 constant that holds `numbers`.
  Tensor constant(const Shape &shape, llvm::ArrayRef<int32_t> numbers);
  Tensor shapeConstant(llvm::ArrayRef<int64_t> numbers);

  /// Makes `tensor` an operand for later ops.
  void offer(Tensor tensor) { scope.push_back(std::move(tensor)); }

  /// Runs `fill` in a new block of `region`, where nothing is in scope but arguments that stand for
  /// `inputs`. It returns the values to yield.
  void within(mlir::Region &region, llvm::ArrayRef<Tensor> inputs,
              llvm::function_ref<llvm::SmallVector<mlir::Value, 2>()> fill);

  FunctionBuilder function;
  Choices &choices;
  mlir::MLIRContext *context;
  Habits habits;
  unsigned goal;

private:
  Tensor argument(Kind kind, Shape shape, Bounds domain);

  llvm::SmallVector<Tensor, 16> scope;
};

} // namespace lockstep::tosagen
