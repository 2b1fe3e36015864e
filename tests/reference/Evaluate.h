// Runs functions, given as MLIR text, through the reference interpreter.
#pragma once

#include "reference/Interpreter.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lockstep::test {

/// One context for all tests, which knows every dialect that the reference models.
mlir::MLIRContext &context();

/// The text of a function `@main` that applies one op to its arguments. `op` is a name, optionally
/// with an attribute dictionary, then ` : ` and a function type. `unary T`, `binary T` and
/// `ternary T` are short for the types whose operands and result are all `T`.
std::string functionOf(llvm::StringRef op);

/// The function `@main` of a module, decoded for one environment.
class Program {
public:
  /// `argumentTypes` is a list of types, needed only where the function's own are dynamic.
  explicit Program(llvm::StringRef text, const Environment &environment = {},
                   llvm::StringRef argumentTypes = "");

  /// Why the text could not be parsed or decoded; empty if it can run.
  const std::string &refusal() const { return failure; }
  /// Null if the text could not be parsed.
  mlir::ModuleOp module() const { return *parsed; }

  /// Runs on one row of arguments.
  Status run(llvm::ArrayRef<Element> arguments, bool choice = false);
  /// Runs on a bit pattern for each scalar of the arguments.
  Status runOnBits(llvm::ArrayRef<uint64_t> bits, bool choice = false);

  /// Runs on a literal for each scalar of the arguments, separated by spaces: a decimal number,
  /// `inf`, `nan`, bits such as `0x7f800001`, an interval such as `1..2`, a number or interval
  /// with NaN such as `1..2?`, or `poison`.
  ///
  /// Gives the described results, separated by spaces; or `undefined: `, `out of fuel: ` or
  /// `unsupported: ` and the reason.
  std::string evaluate(llvm::StringRef literals, bool choice = false);

  /// The results of the last run, which must have been defined.
  llvm::ArrayRef<Element> results() const { return interpreter->results(); }
  std::string describeResults() const;

  /// The scalars of the arguments, in order.
  llvm::ArrayRef<Scalar> argumentScalars() const { return scalars; }
  /// The scalars of the last run's results, in order.
  Runs resultRuns() const { return layout.runsOf(interpreter->resultTypes()); }

  uint64_t fuel = 1000;

private:
  Layout layout;
  mlir::OwningOpRef<mlir::ModuleOp> parsed;
  std::unique_ptr<Interpreter> interpreter;
  std::string failure;
  llvm::SmallVector<Scalar> scalars;
  std::vector<Element> row;
};

} // namespace lockstep::test
