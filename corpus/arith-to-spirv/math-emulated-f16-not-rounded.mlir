// RUN: mlir-opt %s --convert-math-to-spirv --convert-arith-to-spirv
// The result of a function of an f16 that is held in an f32 is not rounded to f16.
// Input: %a = 1.0, %b = 1.0, %c = 0.59814453
// Right: 1.5976562
// MLIR 22.1.8: 1.5981445
func.func @f(%a: f16, %b: f16, %c: f16) -> f16 {
  %r = math.fma %a, %b, %c : f16
  return %r : f16
}
