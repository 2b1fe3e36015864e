// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: SwiftShader (Subzero).
// Vulkan allows Log 3 ULP outside [0.5, 2]. For 0.468922019 the right result is -0.757318795. The
// device gives -0.7573186, which is 3.007 ULP away.
spirv.func @f(%x: f32 {lockstep.input = 0.468922019 : f32}) -> f32 "None" {
  %r = spirv.GL.Log %x : f32
  spirv.ReturnValue %r : f32
}
