// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: SwiftShader (Subzero).
// Vulkan allows Exp 3 + 2|x| ULP, which is 3.099 for -0.0497147255. The right result is 0.951500825.
// The device gives 0.951501, which is 3.139 ULP away.
spirv.func @f(%x: f32 {lockstep.input = -0.0497147255 : f32}) -> f32 "None" {
  %r = spirv.GL.Exp %x : f32
  spirv.ReturnValue %r : f32
}
