// The MLIR context that programs live in.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

namespace lockstep {

/// Makes MLIR's passes and ours known to pipeline parsers. May be called more than once.
void registerAllPasses();

/// Loads a library of passes that was built for `mlir-opt --load-pass-plugin`.
llvm::Error loadPassPlugin(const std::string &path);

/// A single-threaded context that knows every upstream dialect and tolerates others.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// While it lives, keeps the first error that MLIR reports and drops every other diagnostic.
class FirstError {
public:
  explicit FirstError(mlir::MLIRContext *context);

  std::string message;
  mlir::LocationAttr location;

private:
  mlir::ScopedDiagnosticHandler handler;
};

/// Text that `parseModule` turns back into the same module, locations included.
std::string serializeModule(mlir::ModuleOp module);
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> parseModule(llvm::StringRef text,
                                                              mlir::MLIRContext *context);

} // namespace lockstep
