// `lockstep check` as a function, for the tests of another project.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lockstep {

struct OracleOptions {
  /// The backends that run the lowered code, where they can.
  bool interp = true;
  bool cpu = true;
  bool vulkan = true;
  /// Chooses the inputs.
  uint64_t seed = 0;
  /// CPU time for one pass or one run of compiled code; at least 1.
  unsigned timeoutSeconds = 20;
};

struct Judgement {
  struct Function {
    std::string name;
    /// `ok`, `wrong-code`, `crash`, `invalid-ir`, `timeout` or `unsupported`.
    std::string verdict;
  };

  /// Whether every function is `ok`. One that is `unsupported` is not.
  bool isPreserved() const;

  /// Never empty.
  std::vector<Function> functions;
  /// The counterexample or the reason for each function that is not `ok`, and how much was
  /// compared.
  std::string report;
};

/// Judges each function of `source` under `pipeline`, which may name MLIR's passes, Lockstep's, and
/// any that this process has registered. The passes run in a forked worker, so their crash or hang
/// is a verdict; no other thread should be at work during the call.
///
/// Fails if the source or the pipeline does not parse, or if there is no function.
llvm::Expected<Judgement> judgePipeline(llvm::StringRef source, llvm::StringRef pipeline,
                                        const OracleOptions &options = {});

/// The same for a module of any context, which stays as it is. Lines are those of its printed form.
llvm::Expected<Judgement> judgePipeline(mlir::ModuleOp module, llvm::StringRef pipeline,
                                        const OracleOptions &options = {});

} // namespace lockstep
