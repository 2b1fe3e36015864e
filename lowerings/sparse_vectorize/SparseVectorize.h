// The vectorization of the sparsifier's loops as a library, for use in another pass.
#pragma once

namespace mlir {
class DialectRegistry;
class RewritePatternSet;
} // namespace mlir

namespace lockstep {

struct SparseVectorizeOptions {
  /// The number of lanes; 0 leaves every loop scalar.
  unsigned vectorLength = 0;
  /// Use scalable vectors, of `vectorLength` times `vscale` lanes.
  bool enableVLAVectorization = false;
  /// Promises that 32-bit coordinates are below 2^31, so that they need not be widened.
  bool enableSIMDIndex32 = false;
};

/// Adds the dialects that must be loaded before the patterns run.
void registerSparseVectorizeDialects(mlir::DialectRegistry &registry);

/// Adds the pattern that vectorizes the innermost `scf.for` loops of MLIR's sparsifier. It leaves
/// unused ops behind, which the greedy driver erases.
void populateSparseVectorizePatterns(mlir::RewritePatternSet &patterns,
                                     const SparseVectorizeOptions &options);

} // namespace lockstep
