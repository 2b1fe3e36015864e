// Lockstep's conversion passes. Their options are named like those of the MLIR passes they replace.
#pragma once

#include "lowerings/sparse_vectorize/SparseVectorize.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "mlir/Pass/Pass.h"

#include <memory>

namespace lockstep {

struct ArithToSPIRVPassOptions {
  /// Hold scalars of fewer than 32 bits that the target lacks in 32-bit ones.
  bool emulateLT32BitScalarTypes = true;
  /// Hold 8-bit floats in integers.
  bool emulateUnsupportedFloatTypes = true;
  /// Give `index` 64 bits instead of 32.
  bool use64bitIndex = false;
};

struct SPIRVToLLVMPassOptions {
  /// Decides which address space each storage class gets.
  mlir::spirv::ClientAPI clientAPI = mlir::spirv::ClientAPI::Unknown;
};

/// Creates `lockstep-arith-to-spirv`, which runs on any op.
std::unique_ptr<mlir::Pass> createArithToSPIRVPass(const ArithToSPIRVPassOptions &options = {});

/// Creates `lockstep-sparse-vectorize`, which runs on any op that is isolated from above.
std::unique_ptr<mlir::Pass> createSparseVectorizePass(const SparseVectorizeOptions &options = {});

/// Creates `lockstep-spirv-to-llvm`, which runs on a `builtin.module`.
std::unique_ptr<mlir::Pass> createSPIRVToLLVMPass(const SPIRVToLLVMPassOptions &options = {});

/// Creates `lockstep-tosa-to-linalg`, which runs on any op that is isolated from above.
std::unique_ptr<mlir::Pass> createTosaToLinalgPass();

/// Creates `lockstep-tosa-to-spirv` and its way back, `lockstep-spirv-to-tosa`, which run on a
/// `builtin.module`. To parse their ops, call `registerSpirvTosaOps`.
std::unique_ptr<mlir::Pass> createTosaToSPIRVPass();
std::unique_ptr<mlir::Pass> createSPIRVToTosaPass();

/// Makes the passes known to pipeline parsers. May be called more than once.
void registerPasses();

} // namespace lockstep
