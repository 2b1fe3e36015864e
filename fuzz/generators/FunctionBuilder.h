// Grows one function, op by op, from the values that are in scope.
#pragma once

#include "fuzz/EdgeValues.h"
#include "fuzz/Steering.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lockstep {

/// Of a scalar, or of the elements of `type`. An `index` counts as 32 bits.
unsigned widthOf(mlir::Type type);

/// What the functions of one program share.
struct Workshop {
  Workshop(mlir::ModuleOp module, Choices &choices, const Steering &steering,
           llvm::StringRef constantOp)
      : module(module), choices(choices), steering(steering), target(module),
        constantOp(constantOp) {}

  /// Each op gets a line number of its own, by which diagnostics can be traced to it.
  mlir::Location nextLocation();

  mlir::ModuleOp module;
  Choices &choices;
  const Steering &steering;
  Target target;
  llvm::StringRef constantOp;
  /// The attribute in which `constantOp` holds its value.
  llvm::StringRef constantAttribute = "value";
  /// The share of operands, in percent, that are constants.
  unsigned constantShare = choices.pick({3, 15, 15, 40});
  /// The ops made so far, but for constants and terminators.
  unsigned ops = 0;

private:
  unsigned lines = 0;
  mlir::StringAttr file;
};

class FunctionBuilder {
public:
  explicit FunctionBuilder(Workshop &workshop);

  /// A value of `type`: mostly one in scope, preferably unused; else an argument or a constant.
  mlir::Value pick(mlir::Type type);
  /// An argument or a constant in `range`.
  mlir::Value pickIn(mlir::Type type, const Range &range);
  /// A value in scope for which `fits` holds, preferably unused; or null.
  mlir::Value find(llvm::function_ref<bool(mlir::Type)> fits);

  /// A tensor whose type leaves sizes dynamic has `sizes` at run time.
  mlir::Value argument(mlir::Type type, const std::optional<Range> &range = std::nullopt,
                       llvm::ArrayRef<int64_t> sizes = {});
  mlir::Value constant(mlir::Type type, const std::optional<Range> &range = std::nullopt);
  mlir::Value constant(mlir::TypedAttr value) { return constantOf(value, value.getType()); }
  /// A constant that holds `value` in each element.
  mlir::Value integer(mlir::Type type, int64_t value);

  /// Operands for a call of `callee`, within its arguments' ranges, which it then loses.
  llvm::SmallVector<mlir::Value> operandsFor(mlir::FunctionOpInterface callee);

  /// Adds an op that is a means to another, and is not offered as an operand.
  mlir::Operation *create(llvm::StringRef name, mlir::ValueRange operands, mlir::TypeRange results,
                          llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  /// Adds an op and offers it; returns null if it is steered away from.
  mlir::Operation *add(llvm::StringRef name, mlir::ValueRange operands, mlir::TypeRange results,
                       llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  /// Puts the results of `op`, which was made with `builder`, in scope. If it is steered away from,
  /// erases it instead and returns false.
  bool offer(mlir::Operation *op);
  bool isAllowed(mlir::Operation *op) const {
    return workshop.steering.allows(op, workshop.target);
  }
  void offer(mlir::Value value) { scope.push_back(value); }

  /// Runs `fill` at the end of `block`, with its arguments in scope. What it makes goes out of
  /// scope.
  void within(mlir::Block *block, llvm::function_ref<void()> fill);
  bool isNested() const { return depth > 0; }

  /// The values in scope that nothing uses, which are to be the outputs; never none.
  llvm::SmallVector<mlir::Value> unusedValues();

  /// Moves the body into a new function of the module, named `name`. The body must be complete.
  template <typename FunctionOp>
  FunctionOp finish(llvm::StringRef name, mlir::TypeRange results) {
    dropUnused();
    mlir::OpBuilder outer = mlir::OpBuilder::atBlockEnd(workshop.module.getBody());
    auto function = FunctionOp::create(outer, location(), name,
                                       builder.getFunctionType(body.getArgumentTypes(), results));
    function.getBody().takeBody(body);
    function.setAllArgAttrs(argumentHints);
    return function;
  }

  mlir::Location location() { return workshop.nextLocation(); }

  Workshop &workshop;
  Choices &choices;
  mlir::OpBuilder builder;
  mlir::Region body;

private:
  mlir::Value constantOf(mlir::Attribute value, mlir::Type type);
  mlir::Value allowedConstant(mlir::Type type, const std::optional<Range> &range);
  void dropUnused();

  /// The function's `arguments` that may be picked, and then the other values.
  llvm::SmallVector<mlir::Value, 64> scope;
  size_t arguments = 0;
  unsigned depth = 0;
  /// The attributes of each argument.
  llvm::SmallVector<mlir::DictionaryAttr> argumentHints;
};

} // namespace lockstep
