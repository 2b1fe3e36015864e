// Runs MLIR's conversion driver in the way that all of Lockstep's passes need.
#pragma once

#include "mlir/Transforms/DialectConversion.h"

namespace lockstep {

/// Converts `roots` and the ops in their reachable blocks, without running any folder. If an
/// illegal op stays, reports why its rule declined it and leaves the IR as it was.
mlir::LogicalResult convertWithoutFolding(llvm::ArrayRef<mlir::Operation *> roots,
                                          const mlir::ConversionTarget &target,
                                          const mlir::FrozenRewritePatternSet &patterns);

} // namespace lockstep
