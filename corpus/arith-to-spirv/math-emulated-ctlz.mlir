// RUN: mlir-opt %s --convert-math-to-spirv --convert-arith-to-spirv
// The leading zeros of an emulated i8 are those of the i32 that holds it.
// Input: %a = 0
// Right: 8
// MLIR 22.1.8: 32
func.func @f(%a: i8) -> i8 {
  %r = math.ctlz %a : i8
  return %r : i8
}
