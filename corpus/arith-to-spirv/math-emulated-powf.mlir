// RUN: mlir-opt %s --convert-math-to-spirv
// `powf` of an f16 that is held in an f32 makes an f32 constant with an f16 value.
// MLIR 22.1.8: `spirv.Constant` fails the verifier
func.func @f(%a: f16, %b: f16) -> f16 {
  %r = math.powf %a, %b : f16
  return %r : f16
}
