// RUN: mlir-opt %s --convert-math-to-spirv --convert-arith-to-spirv
// An i8 that is held in an i32 is not sign-extended for `absi`.
// Input: %a = -1
// Right: 1
// MLIR 22.1.8: -1
func.func @f(%a: i8) -> i8 {
  %r = math.absi %a : i8
  return %r : i8
}
