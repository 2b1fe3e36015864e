// The reference interpreter.
#pragma once

#include "reference/llvm/Descriptors.h"

#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/Error.h"

namespace lockstep {

/// Runs one function on many inputs. It follows the specifications, and never calls a folder or a
/// lowering. The function's module must outlive it, unchanged.
class Interpreter {
public:
  /// Fails, with the reason, if the function or one that it calls uses what is not modelled.
  /// `argumentTypes` gives the shapes of the inputs, where the function's own are dynamic. A
  /// memref argument must be given a tensor type there, and a memref result comes out as a tensor.
  /// So it is in an `llvm.func`, which needs `resultTypes` too, since descriptors do not say what
  /// they hold.
  static llvm::Expected<std::unique_ptr<Interpreter>> decode(mlir::FunctionOpInterface function,
                                                             const Environment &environment,
                                                             mlir::TypeRange argumentTypes = {},
                                                             mlir::TypeRange resultTypes = {});

  /// Runs on one row of arguments, allowing `fuel` jumps and calls. `choice` settles what the
  /// specifications leave open, when following one execution.
  Status run(llvm::ArrayRef<Element> arguments, uint64_t fuel, bool choice = false);

  /// The row of results of the last run, which must have been defined.
  llvm::ArrayRef<Element> results() const { return row; }
  /// Their types, with static shapes.
  llvm::SmallVector<mlir::Type> resultTypes() const;

  const Machine &machine() const { return state; }
  const Environment &environment() const { return settings; }

  /// A routine of `function` that is not running, decoded if need be; or null, with the reason in
  /// `refusal`. Recursion thus gets one routine per level.
  Routine *idleRoutine(mlir::FunctionOpInterface function);

  /// Has `function` decoded before the first run.
  void require(mlir::FunctionOpInterface function) { required.push_back(function); }

  mlir::SymbolTableCollection symbols;

private:
  Interpreter(mlir::FunctionOpInterface function, const Environment &environment)
      : function(function), settings(environment) {}

  void passArguments(llvm::ArrayRef<Element> arguments);
  void collectResults();

  /// What a graph is read as.
  mlir::OwningOpRef<mlir::FunctionOpInterface> reading;
  mlir::FunctionOpInterface function;
  Environment settings;
  Machine state;
  llvm::SmallDenseMap<mlir::Operation *, std::vector<std::unique_ptr<Routine>>> routines;
  llvm::SmallVector<mlir::FunctionOpInterface> required;
  std::string refusal;

  Routine *entry = nullptr;
  llvm::SmallVector<mlir::Type> argumentTypes;
  /// Which of the function's results are memrefs.
  llvm::SmallBitVector memRefResults;
  /// Set on a device, where NaN and infinity may be lost on the way in.
  Runs deviceArguments;
  /// Set for an `llvm.func` that stands for a function on tensors.
  std::optional<Descriptors> descriptors;
  std::vector<Element> row;
};

} // namespace lockstep
