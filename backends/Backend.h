// What the CPU and the Vulkan backend have in common.
#pragma once

#include "backends/Compiler.h"
#include "reference/Environment.h"
#include "reference/Layout.h"

#include <variant>

namespace lockstep {

/// How a function is called: the source's types, with static shapes.
struct Signature {
  std::string function;
  llvm::SmallVector<mlir::Type> arguments;
  llvm::SmallVector<mlir::Type> results;
  /// The width that `index` must have, or 0 if the source has no `index` and any will do.
  unsigned indexWidth = 0;

  Layout layout() const { return Layout(indexWidth ? indexWidth : 64); }
};

/// One program, on its way to running on a backend.
class Executable {
public:
  virtual ~Executable() = default;

  /// A row of results for each row of inputs, or why the results cannot be read. Call it after
  /// `Backend::link`. No input may have undefined behaviour.
  virtual llvm::Expected<Rows> run(const Rows &inputs) = 0;
};

using Prepared = std::variant<std::unique_ptr<Executable>, CompileFailure>;

class Backend {
public:
  virtual ~Backend() = default;

  /// The passes that take `module` from whatever dialects it has to the backend's own.
  virtual std::string finishingPipeline(mlir::ModuleOp module, const Signature &signature) = 0;

  /// Finishes a copy of `module`. A program that the backend cannot hold is `Declined`. It is
  /// `InvalidIR` only if it needed no finishing, so that the fault must be its own.
  virtual Prepared prepare(mlir::ModuleOp module, const Signature &signature) = 0;

  /// Generates code for many programs at once, which is much cheaper than for each alone. Ends the
  /// life of those linked before.
  virtual llvm::Error link(llvm::ArrayRef<Executable *> executables) = 0;

  /// What a program may give on this backend, if that is more than `host` allows.
  virtual std::optional<Environment> widen(const Environment &) const { return std::nullopt; }

  /// For people: the code that would run for `module`, valid or not; empty if there is none.
  virtual std::string listing(mlir::ModuleOp, const Signature &) { return ""; }

  /// For people: what runs the code.
  virtual std::string describe() const = 0;
};

/// ORC in this process, at -O2 if `optimize` and else at -O0.
llvm::Expected<std::unique_ptr<Backend>> makeCpuBackend(mlir::MLIRContext *context, bool optimize);

/// `device` is part of a device's name, in any case; empty means SwiftShader.
llvm::Expected<std::unique_ptr<Backend>> makeVulkanBackend(mlir::MLIRContext *context,
                                                           llvm::StringRef device);

/// The name of each Vulkan device, with the types that it has.
std::vector<std::string> describeVulkanDevices();

} // namespace lockstep
