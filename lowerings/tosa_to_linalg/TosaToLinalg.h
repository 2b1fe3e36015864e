// The TOSA to linalg conversion as a library, for use in another pass.
#pragma once

namespace mlir {
class DialectRegistry;
class RewritePatternSet;
class TypeConverter;
} // namespace mlir

namespace lockstep {

/// Adds the dialects that must be loaded before the patterns are built.
void registerTosaToLinalgDialects(mlir::DialectRegistry &registry);

/// Adds the patterns for all of TOSA 1.0. `converter` must map each type to itself. The patterns
/// leave unused constants behind, and need a driver that allows pattern rollback.
void populateTosaToLinalgPatterns(const mlir::TypeConverter &converter,
                                  mlir::RewritePatternSet &patterns);

} // namespace lockstep
