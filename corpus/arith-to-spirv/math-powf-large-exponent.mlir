// RUN: mlir-opt %s --convert-math-to-spirv
// To tell whether the exponent is odd, `powf` converts it to i32, which is undefined behaviour if
// it does not fit.
// Input: %a = 0.25, %b = 1.0e10
// Right: 0.0
// MLIR 22.1.8: undefined behaviour
func.func @f(%a: f32 {lockstep.input = 0.25 : f32}, %b: f32 {lockstep.input = 1.0e10 : f32}) -> f32 {
  %r = math.powf %a, %b : f32
  return %r : f32
}
