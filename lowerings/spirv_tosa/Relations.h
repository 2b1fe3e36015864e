// What the generated verifiers ask about types. A dynamic size fits any other. Every `Value` here
// has passed its own constraint, and so is a ranked `!spirv.arm.tensor`.
#pragma once

#include "lowerings/spirv_tosa/Enums.h"

#include "mlir/IR/Operation.h"

namespace lockstep::spirv_tosa {

// These three take any type.
bool hasRank(mlir::Type type, int64_t least, int64_t greatest);
bool hasLength(mlir::Type type, int64_t length);
bool isSpectrum(mlir::Type type);

mlir::Type elementOf(mlir::Type tensor);
mlir::Type accumulatorOf(mlir::Operation *op, AccType accumulator);
int64_t rankOf(mlir::Value tensor);
/// The size of the last axis.
int64_t channelsOf(mlir::Value tensor);

bool haveSameElements(llvm::ArrayRef<mlir::Value> tensors);
bool haveSameRank(llvm::ArrayRef<mlir::Value> tensors);
bool haveSameShape(llvm::ArrayRef<mlir::Value> tensors);
bool haveSameCount(llvm::ArrayRef<mlir::Value> tensors);

/// `words` has a word for each operand and for the result, with a letter for each axis. Equal
/// letters must have equal sizes, but for `_`.
bool hasDimensions(mlir::Operation *op, llvm::StringRef words);

bool broadcastsTo(mlir::ValueRange inputs, mlir::Value output);
bool reducesTo(mlir::Value input, size_t axis, mlir::Value output, bool keepsAxis);
bool joinsTo(mlir::ValueRange inputs, size_t axis, mlir::Value output);
bool permutesTo(mlir::Value input, llvm::ArrayRef<int32_t> order, mlir::Value output);
bool areBoundsOf(mlir::Value input, mlir::Attribute least, mlir::Attribute greatest);

} // namespace lockstep::spirv_tosa
