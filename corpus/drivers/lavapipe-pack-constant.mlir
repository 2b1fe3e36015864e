// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: lavapipe (LLVM 15.0.6).
// Each component has a byte of its own, so the right result is 0x7F008100. For a constant operand
// the device gives 0xFFFF8100: the sign of a negative component fills the bytes above it.
spirv.func @f() -> i32 "None" {
  %v = spirv.Constant dense<[0.0, -1.0, 0.0, 1.0]> : vector<4xf32>
  %r = spirv.GL.PackSnorm4x8 %v : vector<4xf32> -> i32
  spirv.ReturnValue %r : i32
}
