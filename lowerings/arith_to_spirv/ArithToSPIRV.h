// The arith to SPIR-V conversion as a library, for use in another pass.
#pragma once

namespace mlir {
class RewritePatternSet;
class SPIRVTypeConverter;
} // namespace mlir

namespace lockstep {

/// Extends `converter` to the types that it has no representation for on its target: integers of
/// any width up to the target's widest, and vectors and tensors of them. Without this call the
/// patterns decline those types.
void populateArithToSPIRVTypeConversion(mlir::SPIRVTypeConverter &converter);

/// Adds the patterns for the arith ops. They emit only what the converter's target allows.
void populateArithToSPIRVPatterns(const mlir::SPIRVTypeConverter &converter,
                                  mlir::RewritePatternSet &patterns);

} // namespace lockstep
