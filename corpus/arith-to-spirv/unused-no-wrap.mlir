// RUN: mlir-opt %s --convert-arith-to-spirv
// Overflow under `nsw` is poison, which a select drops, but under `NoSignedWrap` it is undefined
// behaviour.
// Input: %a = 2147483647, %b = 1, %c = false
// Right: 1
// MLIR 22.1.8: undefined behaviour
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  func.func @f(%a: i32, %b: i32, %c: i1) -> i32 {
    %s = arith.addi %a, %b overflow<nsw> : i32
    %r = arith.select %c, %s, %b : i32
    return %r : i32
  }
}
