// The meaning of a `spirv.ARM.Graph`: that of the TOSA operators which its ops stand for.
#pragma once

#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace lockstep {
namespace tosaops {

struct Operator;

/// The name of an operator's op in the instruction set, such as `spirv.Tosa.AvgPool2D`; empty if it
/// has none.
std::string instructionOf(const Operator &definition);
/// The other way round; null for any other name.
const Operator *operatorOfInstruction(llvm::StringRef name);

} // namespace tosaops

bool isGraph(mlir::Operation *op);

/// The builtin tensor in which the reference holds a ranked `!spirv.arm.tensor`, whose i64 has the
/// range of i48. Any other type is held as it is.
mlir::Type heldType(mlir::Type type);
llvm::SmallVector<mlir::Type> heldTypes(mlir::TypeRange types);

/// A function of `tosa` ops, outside any module, that means what `graph` does. This reading follows
/// the instruction set's specification, and shares nothing with the conversions that it judges.
llvm::Expected<mlir::OwningOpRef<mlir::FunctionOpInterface>>
readGraph(mlir::FunctionOpInterface graph);

} // namespace lockstep
