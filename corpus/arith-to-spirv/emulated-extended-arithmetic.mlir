// RUN: mlir-opt %s --convert-arith-to-spirv
// The carry and the high half of an emulated i16 are those of the i32 that holds it.
// Input: %a = 5, %b = -13346
// Right: 3
// MLIR 22.1.8: 0
func.func @f(%a: i16, %b: i16) -> i16 {
  %low, %r = arith.mului_extended %a, %b : i16
  return %r : i16
}
