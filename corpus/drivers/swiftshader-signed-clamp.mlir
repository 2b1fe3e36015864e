// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: SwiftShader (Subzero).
// SClamp reads its operands as signed, whatever their type. For 10 the right result is 5. The device
// gives -20, as if 5 were below the lower bound.
spirv.func @f(%high: i32 {lockstep.input = 10 : i32}) -> i32 "None" {
  %x = spirv.Constant 5 : i32
  %low = spirv.Constant -20 : i32
  %r = spirv.GL.SClamp %x, %low, %high : i32
  spirv.ReturnValue %r : i32
}
