// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, BFloat16TypeKHR], [SPV_KHR_bfloat16]>, #spirv.resource_limits<>>} {

// SPIR-V has no arithmetic on bf16.
// CHECK-LABEL: @addf_bf16(
// CHECK-COUNT-2: spirv.FConvert %arg{{.}} : bf16 to f32
// CHECK: spirv.FAdd
// CHECK: spirv.FConvert %{{.+}} : f32 to bf16
func.func @addf_bf16(%a: bf16, %b: bf16) -> bf16 {
  %r = arith.addf %a, %b : bf16
  return %r : bf16
}

// CHECK-LABEL: @truncf_f32_bf16(
// CHECK-NEXT: spirv.FConvert %arg0 : f32 to bf16
func.func @truncf_f32_bf16(%a: f32) -> bf16 {
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}

}
