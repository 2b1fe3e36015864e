// RUN: mlir-opt %s --convert-arith-to-spirv
// The sign of the dividend is tested by comparing it with its absolute value, which the least
// integer equals.
// Input: %a = -32768, %b = 12
// Right: -8
// MLIR 22.1.8: 8
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int16], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: i16, %b: i16) -> i16 {
    %r = arith.remsi %a, %b : i16
    return %r : i16
  }
}
