// f16 and bf16 by way of f32.
//
// The work is done on bit patterns, so it holds on a device that flushes f32 subnormals and rounds
// an inexact result to either neighbour.
#pragma once

#include "lowerings/arith_to_spirv/SPIRVBuilder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace lockstep::arith_to_spirv {

/// Returns a converted float operand in a type that SPIR-V computes with: f32 for a native bf16.
mlir::Value floatOperand(SPIRVBuilder &b, unsigned index);

/// Rounds `value`, which was computed from `floatOperand`s, to the source op's result type.
mlir::Value roundResult(SPIRVBuilder &b, mlir::Value value);

/// Rounds the f32 whose bits are `bits` to `format`, f16 or bf16, and returns it as an f32.
mlir::Value roundToFormat(SPIRVBuilder &b, mlir::Value bits, mlir::Type format,
                          mlir::arith::RoundingMode mode);

/// Returns, in an i32, the 16 bits that encode the f32 `value`, which `format` holds exactly.
mlir::Value encodeFormat(SPIRVBuilder &b, mlir::Value value, mlir::Type format);

/// Returns the f32 that the low 16 bits of the i32 `bits` encode in `format`.
mlir::Value decodeFormat(SPIRVBuilder &b, mlir::Value bits, mlir::Type format);

} // namespace lockstep::arith_to_spirv
