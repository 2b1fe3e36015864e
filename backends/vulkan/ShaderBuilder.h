// Words, buffers and structured control flow in the SPIR-V dialect.
#pragma once

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace lockstep {

class ShaderBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using Body = llvm::function_ref<void()>;

  explicit ShaderBuilder(mlir::MLIRContext *context)
      : ImplicitLocOpBuilder(mlir::UnknownLoc::get(context), context) {}

  /// Arithmetic on 32-bit words.
  mlir::Value word(int64_t value);
  mlir::Value add(mlir::Value a, mlir::Value b);
  mlir::Value add(mlir::Value a, int64_t b);
  mlir::Value scale(mlir::Value a, int64_t factor);

  /// `value` as a `type`, through a cast that a later conversion must cancel.
  mlir::Value bridge(mlir::Value value, mlir::Type type);

  /// A pointer to a storage buffer of words.
  mlir::Type bufferType();
  /// A pointer to one word of such a buffer.
  mlir::Value pointerTo(mlir::Value buffer, mlir::Value address);

  /// Runs `body` for each word from 0 to below `count`.
  void repeat(mlir::Value count, llvm::function_ref<void(mlir::Value)> body);
  /// Runs `body` for as long as `test`, which runs before it, gives true.
  void loop(llvm::function_ref<mlir::Value()> test, Body body);
  void branch(mlir::Value condition, Body onTrue, Body onFalse = nullptr);

private:
  /// `test` and `body` receive the number of the trip if `isCounted`.
  void buildLoop(bool isCounted, llvm::function_ref<mlir::Value(mlir::Value)> test,
                 llvm::function_ref<void(mlir::Value)> body);
};

} // namespace lockstep
