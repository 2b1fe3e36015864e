// Emits the SPIR-V idioms that several op families share.
//
// A value whose type the target lacks is emulated in a wider type:
//  - an integer in the low bits of an i32 or i64, whose other bits are garbage;
//  - an f16 or bf16 in the f32 of the same value;
//  - an 8-bit float as the i8 of the same bits is.
#pragma once

#include "lowerings/common/Rule.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

namespace lockstep::arith_to_spirv {

/// How to read an integer.
enum class Sign { Signed, Unsigned };

/// Returns whether `type` is a bool or a vector of them.
bool isBool(mlir::Type type);

/// Each method takes scalars as well as vectors.
class SPIRVBuilder : public RuleBuilder {
public:
  using RuleBuilder::RuleBuilder;

  /// Declines the op unless the target can hold its operands and results and compute with them.
  mlir::LogicalResult checkTypes() const;

  const mlir::spirv::TargetEnv &environment() const;
  /// Returns whether the target takes OpenCL's instructions and not GLSL's.
  bool isKernel() const;
  /// Returns whether the source op has a fast-math flag.
  bool assumesNoNaNs() const;
  bool ignoresSignOfZero() const;

  /// Returns the element width of a source type, `index` included.
  unsigned sourceWidth(mlir::Type type) const;
  /// Returns the element width of the source op's first operand.
  unsigned operandWidth() const;

  mlir::Value constant(mlir::Type type, mlir::Attribute value);
  mlir::Value intConstant(mlir::Type type, int64_t value);
  mlir::Value floatConstant(mlir::Type type, double value);
  mlir::Value floatConstant(mlir::Type type, const llvm::APFloat &value);

  /// Emits an op that gives one bool for each component of its operands.
  mlir::Value test(llvm::StringRef name, Values inputs);
  template <typename Op>
  mlir::Value test(Values inputs) {
    return test(Op::getOperationName(), inputs);
  }
  /// `test` and `apply` with an integer constant as the second operand.
  template <typename Op>
  mlir::Value test(mlir::Value lhs, int64_t rhs) {
    return test<Op>({lhs, intConstant(lhs.getType(), rhs)});
  }
  using RuleBuilder::apply;
  template <typename Op>
  mlir::Value apply(mlir::Value lhs, int64_t rhs) {
    return apply<Op>({lhs, intConstant(lhs.getType(), rhs)});
  }
  /// Applies the GLSL or the OpenCL form of an instruction, whichever the target has.
  template <typename GLOp, typename CLOp>
  mlir::Value applyExtended(Values inputs) {
    return isKernel() ? apply<CLOp>(inputs) : apply<GLOp>(inputs);
  }

  mlir::Value select(mlir::Value condition, mlir::Value onTrue, mlir::Value onFalse);
  /// Returns `onTrue` or 0 in the integer or float type `type`.
  mlir::Value boolToNumber(mlir::Value condition, mlir::Type type, int onTrue);

  /// Extends the low `width` bits of `value` over the rest. A bool becomes an i32.
  mlir::Value extend(mlir::Value value, unsigned width, Sign sign);
  /// Returns an operand as an integer without garbage.
  mlir::Value extendOperand(unsigned index, Sign sign);
  /// Extends or truncates an integer to the integer type `type`, which may be a bool.
  mlir::Value resize(mlir::Value value, mlir::Type type, Sign sign);
  /// Converts floats to the element type `element`, if they have another.
  mlir::Value convertFloat(mlir::Value value, mlir::Type element);
  /// Returns the bits of `value` as `type`, if it has another.
  mlir::Value bitcast(mlir::Value value, mlir::Type type);
};

} // namespace lockstep::arith_to_spirv
