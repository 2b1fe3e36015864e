// RUN: mlir-opt %s --canonicalize
// Fault: a comparison of a converted integer with a constant is made one of integers, which have no
//   predicate `false`.
// Right: false
// MLIR 22.1.8: a crash
func.func @f(%x: i32) -> i1 {
  %real = arith.sitofp %x : i32 to f32
  %zero = arith.constant 0.0 : f32
  %r = arith.cmpf false, %real, %zero : f32
  return %r : i1
}
