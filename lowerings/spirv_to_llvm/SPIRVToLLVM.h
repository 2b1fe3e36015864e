// The SPIR-V to LLVM conversion as a library, for use in another pass.
#pragma once

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"

namespace mlir {
class LLVMTypeConverter;
class RewritePatternSet;
} // namespace mlir

namespace lockstep {

/// Teaches `converter` SPIR-V's pointers, arrays, structs and matrices. The patterns need it.
void populateSPIRVToLLVMTypeConversion(
    mlir::LLVMTypeConverter &converter,
    mlir::spirv::ClientAPI clientAPI = mlir::spirv::ClientAPI::Unknown);

/// Adds the patterns for global variables and for the ops inside functions. Address spaces come
/// from `converter`; the last parameter only keeps the signature of MLIR's function of this name.
void populateSPIRVToLLVMConversionPatterns(
    const mlir::LLVMTypeConverter &converter, mlir::RewritePatternSet &patterns,
    mlir::spirv::ClientAPI = mlir::spirv::ClientAPI::Unknown);

/// Adds the pattern for `spirv.func`.
void populateSPIRVToLLVMFunctionConversionPatterns(const mlir::LLVMTypeConverter &converter,
                                                   mlir::RewritePatternSet &patterns);

/// Adds the patterns for `spirv.module` and its entry points.
void populateSPIRVToLLVMModuleConversionPatterns(const mlir::LLVMTypeConverter &converter,
                                                 mlir::RewritePatternSet &patterns);

} // namespace lockstep
