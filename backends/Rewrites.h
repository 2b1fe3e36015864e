// Watching rewrite patterns at work, through MLIR's actions.
#pragma once

#include "mlir/IR/Operation.h"

#include <functional>

namespace lockstep {

/// While it lives, stands between the linked passes and each attempt of a rewrite pattern. Watches
/// may be nested; the newest sees an attempt first.
class RewriteWatch {
public:
  /// `attempt` tries the pattern on `op`, and may erase it. A handler that does not call it makes
  /// the pattern fail to match.
  using Handler = std::function<void(llvm::StringRef pattern, mlir::Operation *op,
                                     llvm::function_ref<void()> attempt)>;

  RewriteWatch(mlir::MLIRContext *context, Handler handler);
  RewriteWatch(const RewriteWatch &) = delete;
  RewriteWatch &operator=(const RewriteWatch &) = delete;
  ~RewriteWatch();

private:
  void see(llvm::StringRef pattern, mlir::Operation *op, llvm::function_ref<void()> attempt) const;

  mlir::MLIRContext *context;
  Handler handler;
  const RewriteWatch *outer;
};

/// A pattern's C++ name without the namespaces that say nothing, such as
/// `spirv::ElementwiseOpPattern<arith::DivSIOp, spirv::SDivOp>`.
std::string shortPatternName(llvm::StringRef pattern);

} // namespace lockstep
