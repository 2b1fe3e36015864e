// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: SwiftShader (Subzero).
// For -2147483647 the quotient is 1, so the right result is -1. The device gives 1, as it would by
// negating the dividend instead, which wraps around.
spirv.func @f(%x: i32 {lockstep.input = -2147483647 : i32}) -> i32 "None" {
  %least = spirv.Constant -2147483648 : i32
  %quotient = spirv.SDiv %least, %x : i32
  %r = spirv.SNegate %quotient : i32
  spirv.ReturnValue %r : i32
}
