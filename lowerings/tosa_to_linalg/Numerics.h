// TOSA's scalar functions that take more than one op.
//
// Floats of every type are computed in f32. Nothing here widens a 32-bit type.
#pragma once

#include "lowerings/tosa_to_linalg/ScalarBuilder.h"

namespace lockstep::tosa_to_linalg {

/// Returns the type in which elements of `type` are computed: f32 for a float, else `type`.
mlir::Type workingType(mlir::Type type);

/// Converts a scalar to `type` by the rules of CAST.
mlir::Value convert(ScalarBuilder &b, mlir::Value value, mlir::Type type);

/// Converts a scalar to its working type, which is exact.
mlir::Value widen(ScalarBuilder &b, mlir::Value value);

/// Returns `accumulator + lhs * rhs`, for integers or floats of one type.
mlir::Value multiplyAdd(ScalarBuilder &b, mlir::Value lhs, mlir::Value rhs,
                        mlir::Value accumulator);

/// Returns, as an i32, `value * multiplier / 2^shift` rounded to nearest with ties upward. With
/// `doubleRound` it rounds as DOUBLE_ROUND does. The shift is from 1 to 63; any other gives a
/// meaningless result, but no poison. The operands may be vectors.
mlir::Value scale(ScalarBuilder &b, mlir::Value value, mlir::Value multiplier, mlir::Value shift,
                  bool doubleRound = false);

/// The maximum or minimum of signed integers or of f32 values.
struct Extremum {
  bool isMaximum;
  bool ignoresNaN;

  /// Returns the value of `type` that loses to every other.
  mlir::Value identity(ScalarBuilder &b, mlir::Type type) const;
  mlir::Value operator()(ScalarBuilder &b, mlir::Value lhs, mlir::Value rhs) const;
};

// These meet TOSA's bounds for f32 when each math op meets OpenCL's.
mlir::Value errorFunction(ScalarBuilder &b, mlir::Value x);
mlir::Value power(ScalarBuilder &b, mlir::Value x, mlir::Value y);
mlir::Value sigmoid(ScalarBuilder &b, mlir::Value x);

} // namespace lockstep::tosa_to_linalg
