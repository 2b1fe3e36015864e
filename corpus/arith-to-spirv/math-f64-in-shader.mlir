// RUN: mlir-opt %s --convert-math-to-spirv
// Functions of f64 become GLSL instructions that take only 16-bit and 32-bit floats.
// MLIR 22.1.8: `spirv.GL.Sin` fails the verifier
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: f64) -> f64 {
    %r = math.sin %a : f64
    return %r : f64
  }
}
