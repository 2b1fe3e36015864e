// RUN: mlir-opt %s --convert-scf-to-spirv
// The result of a loop is read from a variable that only its body writes.
// Input: %trips = 0, %a = 5
// Right: 5
// MLIR 22.1.8: poison
func.func @f(%trips: i32 {lockstep.input = 0 : i32}, %a: i32 {lockstep.input = 5 : i32}) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.for %i = %zero to %trips step %one iter_args(%last = %a) -> i32 : i32 {
    scf.yield %i : i32
  }
  return %r : i32
}
