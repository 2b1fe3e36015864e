// RUN: mlir-opt %s --convert-arith-to-spirv
// An 8-bit float is held in an integer, and `true` becomes the integer 1, not the bits of 1.0.
// Input: %a = true
// Right: 1.0
// MLIR 22.1.8: 0.001953125
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int8], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: i1) -> f8E4M3FN {
    %r = arith.uitofp %a : i1 to f8E4M3FN
    return %r : f8E4M3FN
  }
}
