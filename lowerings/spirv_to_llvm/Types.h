// The LLVM types of SPIR-V values, in registers and in memory.
#pragma once

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "mlir/Transforms/DialectConversion.h"

namespace lockstep::spirv_to_llvm {

/// Adds conversions for pointers, arrays, structs and matrices. A matrix becomes an array of its
/// columns. A type whose explicit layout differs from LLVM's natural one has no conversion.
void addTypeConversions(mlir::TypeConverter &converter, mlir::spirv::ClientAPI clientAPI);

/// Returns whether the LLVM type `type` is a vector, array or struct.
bool isComposite(mlir::Type type);

/// Returns the number of components of an LLVM type: 1 for a scalar.
int64_t componentCount(mlir::Type type);

/// Returns the type of one component of a composite LLVM type.
mlir::Type componentType(mlir::Type type, int64_t index);

/// Returns the type in which memory holds a value of the LLVM type `type`. Each bool takes a byte,
/// because LLVM packs vectors of `i1` into bits that have no address.
mlir::Type memoryType(mlir::Type type);

} // namespace lockstep::spirv_to_llvm
