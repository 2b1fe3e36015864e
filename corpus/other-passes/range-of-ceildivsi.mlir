// RUN: mlir-opt %s --int-range-optimizations
// Fault: the inferred range of the quotient has the wrong sign, and replaces the op.
// Right: -715827882
// MLIR 22.1.8: 715827882
func.func @f() -> i32 {
  %least = arith.constant -2147483648 : i32
  %three = arith.constant 3 : i32
  %r = arith.ceildivsi %least, %three : i32
  return %r : i32
}
