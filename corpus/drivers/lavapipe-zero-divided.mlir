// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: lavapipe (LLVM 15.0.6), which advertises SignedZeroInfNanPreserve.
// The shader has that mode, so for 0.0 the right result is NaN. The device gives 0.0.
spirv.func @f(%x: f32 {lockstep.input = 0.0 : f32}) -> f32 "None" {
  %zero = spirv.Constant 0.0 : f32
  %r = spirv.FDiv %zero, %x : f32
  spirv.ReturnValue %r : f32
}
