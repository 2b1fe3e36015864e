// RUN: mlir-opt %s --convert-math-to-spirv
// `copysign` of an f16 that is held in an f32 casts the bits of the f32 to an i16.
// MLIR 22.1.8: `spirv.Bitcast` fails the verifier
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int16], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: f16, %b: f16) -> f16 {
    %r = math.copysign %a, %b : f16
    return %r : f16
  }
}
