#include "lowerings/common/Conversion.h"

using namespace mlir;

LogicalResult lockstep::convertWithoutFolding(ArrayRef<Operation *> roots,
                                              const ConversionTarget &target,
                                              const FrozenRewritePatternSet &patterns) {
  // Each op has one rule, so the first refusal is final.
  auto report = [](Diagnostic &reason) { emitError(reason.getLocation(), reason.str()); };
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  config.notifyCallback = report;
  return applyPartialConversion(roots, target, patterns, config);
}
