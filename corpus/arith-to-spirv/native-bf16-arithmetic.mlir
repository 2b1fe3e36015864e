// RUN: mlir-opt %s --convert-arith-to-spirv
// On a target that has the bf16 type, float ops are applied to it, though they do not take it.
// MLIR 22.1.8: `spirv.FAdd` fails the verifier
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, BFloat16TypeKHR], [SPV_KHR_bfloat16]>, #spirv.resource_limits<>>} {
  func.func @f(%a: bf16, %b: bf16) -> bf16 {
    %r = arith.addf %a, %b : bf16
    return %r : bf16
  }
}
