// One program in the form in which a shader calls it.
#pragma once

#include "backends/vulkan/Buffer.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace lockstep {

/// The shader's storage buffer, and its private array of staged words.
constexpr llvm::StringLiteral bufferName = "lockstep_buffer";
constexpr llvm::StringLiteral stageName = "lockstep_stage";

mlir::Type stageType(size_t words, mlir::MLIRContext *context);

struct Kernel {
  /// Holds `entry`, and the functions and variables that it uses.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Takes the address of the row.
  mlir::spirv::FuncOp entry;
  /// Its pointer to the stage, whose length is the shader's to set.
  mlir::Value stage;
  size_t stagedWords = 0;
  size_t ops = 0;
  /// Whether it has variables that are bound from outside, and might clash with another kernel's.
  bool hasInterface = false;
};

/// Moves `function` and its siblings, which must hold only SPIR-V ops, into a kernel. The function
/// has the arguments and results of `staged`; two more arguments, if any, receive the buffer and
/// the address of the row. Float arithmetic gets `NoContraction`.
llvm::Expected<Kernel> buildKernel(mlir::FunctionOpInterface function, const Signature &staged);

} // namespace lockstep
