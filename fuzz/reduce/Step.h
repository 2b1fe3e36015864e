// The ways in which a failing program can be made smaller.
#pragma once

#include "fuzz/reduce/Trace.h"

#include "mlir/IR/IRMapping.h"

namespace lockstep {

/// A copy of the best program so far, for edits to work on.
class Draft {
public:
  Draft(const Program &original, Trace &trace);

  /// The copies of the original's parts.
  mlir::Operation *operator[](mlir::Operation *op) const { return copies.lookup(op); }
  mlir::Value operator[](mlir::Value value) const { return copies.lookup(value); }

  /// A new argument that can stand for the original's `value`, and starts with what that held.
  mlir::Value argumentFor(mlir::Value value);

  /// Makes the function's type say what its body takes and returns.
  void updateSignature();

  mlir::IRMapping copies;
  Program program;
  mlir::FunctionOpInterface function;
  /// Of the original.
  Trace &trace;
};

/// One change to a draft; false if it turns out not to apply. The result need not be smaller,
/// valid, defined or still failing: the reducer checks all four.
using Edit = std::function<bool(Draft &)>;
using Edits = std::vector<Edit>;

struct Step {
  /// Lists the edits that may apply to a program, the boldest first.
  Edits (*find)(const Program &);
  /// Whether any of its edits can go into one draft, where the last is applied first.
  bool combines = false;
  /// Whether only the failing input is tried, so that the edit cannot lead to another fault.
  bool keepsInput = false;
};

/// The edits that stand or fall with `op` being the one at fault.
Edits narrowTo(mlir::Operation *op);

/// Fewer ops, outputs, regions and blocks.
llvm::ArrayRef<Step> opSteps();
/// Scalars for vectors, static shapes, and plainer element types and encodings.
llvm::ArrayRef<Step> typeSteps();
/// Shorter vectors and smaller tensors.
llvm::ArrayRef<Step> shapeSteps();
/// Fewer attributes; plainer constants and inputs.
llvm::ArrayRef<Step> valueSteps();

/// A copy of `program` with `edits`, if any applies or none is given. It loses unused arguments,
/// dead code unless that is kept, and functions that nothing calls any more. It may be invalid.
std::optional<Program> applyEdits(const Program &program, Trace &trace, llvm::ArrayRef<Edit> edits,
                                  bool keepsDeadOps);

/// Calls `visit` on each op below the module, outer ones first.
void forEachOp(const Program &program, llvm::function_ref<void(mlir::Operation *)> visit);
void forEachValue(const Program &program, llvm::function_ref<void(mlir::Value)> visit);

/// Whether `op` computes in the body of a `linalg` op.
bool isInKernel(mlir::Operation *op);

} // namespace lockstep
