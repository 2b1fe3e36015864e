// A program is one function in a module of its own. These make programs and cut them down.
#pragma once

#include "oracles/Outcome.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lockstep {

/// Argument attributes that steer the inputs. Passes never see them.
namespace hints {
/// The value to try first, as an attribute of the argument's type.
constexpr llvm::StringLiteral input = "lockstep.input";
/// `array<i64: lo, hi>` or `array<f64: lo, hi>`: where nearly all elements should lie. An integer
/// range runs upward from `lo` and may wrap around.
constexpr llvm::StringLiteral range = "lockstep.range";
/// `array<i64: ...>`: the sizes of a tensor whose type leaves some dynamic.
constexpr llvm::StringLiteral shape = "lockstep.shape";
} // namespace hints

struct Program {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::string name;

  mlir::FunctionOpInterface function() const;
  Program clone() const { return {module.get().clone(), name}; }
};

/// A copy of `function`, made public, with the symbols that it needs and the modules around it.
Program isolate(mlir::FunctionOpInterface function, mlir::SymbolTableCollection &symbols);

/// Makes `function` return `values`. Fails unless it has one return, which can see them and, in
/// SPIR-V and LLVM, unless there is one value.
mlir::LogicalResult setOutputs(mlir::FunctionOpInterface function, mlir::ValueRange values);

/// Makes a function that returns nothing return its unused results, if it can.
void exposeUnusedResults(mlir::FunctionOpInterface function);

/// Removes ops without effects whose results are unused, and then unused arguments.
void removeDeadCode(mlir::FunctionOpInterface function);
void removeUnusedArguments(mlir::FunctionOpInterface function);

/// Adds an argument of `type` at the end.
mlir::BlockArgument appendArgument(mlir::FunctionOpInterface function, mlir::Type type,
                                   mlir::Location location);

/// The programs that together judge a function. One that returns nothing has its unused results as
/// outputs. Each op with an output gets a program of its own, so that another op's undefined inputs
/// do not hide it.
std::vector<Program> splitIntoParts(Program whole);

/// The names of the ops that count as computation, in order.
std::vector<std::string> opNamesOf(const Program &program);

Place placeOf(mlir::LocationAttr location);
/// The op at `place`, or null.
mlir::Operation *opAt(const Program &program, Place place);

} // namespace lockstep
