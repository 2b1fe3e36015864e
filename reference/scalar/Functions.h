// The functions that IEEE does not pin down, with each specification's bound.
#pragma once

#include "reference/scalar/FloatMath.h"

namespace lockstep {

enum class Function {
  Acos,
  Acosh,
  Asin,
  Asinh,
  Atan,
  Atanh,
  Cbrt,
  Cos,
  Cosh,
  Erf,
  Erfc,
  Exp,
  Exp2,
  Exp10,
  Expm1,
  Log,
  Log2,
  Log10,
  Log1p,
  Rsqrt,
  Sin,
  Sinh,
  Sqrt,
  Tan,
  Tanh,
};

/// Whose table of bounds an op follows.
enum class Library {
  /// `math` and `llvm` ops name no bound. They get Vulkan's where they become shader code, and
  /// elsewhere OpenCL's, with an exact square root.
  Unstated,
  OpenCL,
  Vulkan,
};

/// The function that C's library calls `name`, without a type suffix.
std::optional<Function> functionNamed(llvm::StringRef name);

FloatSet evaluate(const FloatMath &math, Library library, Function function, const FloatSet &x);
/// Follows C where the base is negative or an operand is special.
FloatSet power(const FloatMath &math, Library library, const FloatSet &x, const FloatSet &y);
FloatSet arctangent(const FloatMath &math, Library library, const FloatSet &y, const FloatSet &x);

} // namespace lockstep
