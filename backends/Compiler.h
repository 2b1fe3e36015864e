// Runs pass pipelines, linked or in an outside tool.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace lockstep {

/// Why a program could not be compiled.
struct CompileFailure {
  enum Kind {
    /// A pass or a backend refused the program, which is no fault.
    Declined,
    InvalidIR,
    /// Only an outside tool reports these two; linked code takes its worker with it.
    Crashed,
    TimedOut,
  };

  Kind kind = Declined;
  std::string message;
  std::string pass;
  /// Of the source op that the message is about, if known.
  mlir::LocationAttr location;
};

class Compiler {
public:
  struct Request {
    mlir::ModuleOp module;
    std::string pipeline;
  };

  virtual ~Compiler() = default;

  /// Replaces `module` by what `pipeline` makes of it. After a failure, it may be null.
  virtual std::optional<CompileFailure> compile(mlir::OwningOpRef<mlir::ModuleOp> &module,
                                                llvm::StringRef pipeline) = 0;

  /// Whether many modules at once cost little more than one, so that `prefetch` pays.
  virtual bool prefersBatches() const { return false; }
  /// Announces calls of `compile` on modules like these, which stay as they are.
  virtual void prefetch(llvm::ArrayRef<Request>) {}

  /// For people.
  virtual std::string version();
};

struct LinkedOptions {
  /// After each pass.
  bool verifies = true;
  /// Whether one instance of a pass may serve many modules. `mlir-opt` never asks that of a pass,
  /// so one that we do not know may well keep pointers into the last module.
  bool reusesPasses = true;
};

/// Runs the passes that are linked or loaded.
std::unique_ptr<Compiler> makeLinkedCompiler(mlir::MLIRContext *context,
                                             LinkedOptions options = {});

/// Launches the `mlir-opt`-like program at `path`, once for all that is prefetched together.
std::unique_ptr<Compiler> makeOutsideCompiler(mlir::MLIRContext *context, std::string path,
                                              std::vector<std::string> plugins,
                                              unsigned timeoutSeconds);

/// Fails, saying why, unless the linked compiler has every pass and option of `pipeline`.
llvm::Error checkPipeline(llvm::StringRef pipeline);

/// `pipeline` as `mlir-opt --pass-pipeline` needs it: a pass on functions that is named at the top
/// goes under `func.func`.
std::string nestExplicitly(llvm::StringRef pipeline);

} // namespace lockstep
