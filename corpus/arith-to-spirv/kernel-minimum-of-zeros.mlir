// RUN: mlir-opt %s --convert-arith-to-spirv
// `minimumf` and `maximumf` order the zeros, but OpenCL's `fmin` and `fmax` need not.
// Input: %a = 0.0, %b = -0.0
// Right: -0.0
// MLIR 22.1.8: either zero
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Kernel], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: f32, %b: f32) -> f32 {
    %r = arith.minimumf %a, %b : f32
    return %r : f32
  }
}
