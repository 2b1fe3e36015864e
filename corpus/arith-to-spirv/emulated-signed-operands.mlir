// RUN: mlir-opt %s --convert-arith-to-spirv
// An i16 that is held in an i32 is not sign-extended for signed ops: division, remainder, shift,
// compare, minimum, maximum and the casts.
// Input: %a = -2015, %b = 0
// Right: 0
// MLIR 22.1.8: -2015
func.func @f(%a: i16, %b: i16) -> i16 {
  %r = arith.maxsi %a, %b : i16
  return %r : i16
}
