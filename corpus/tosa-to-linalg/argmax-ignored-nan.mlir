// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: under IGNORE, argmax starts from a number, not from NaN, so a NaN at index 0 wins over
//   -inf. Starting from -inf would not mend this.
// Input: %x = [NaN, -inf]
// Right: 1
// MLIR 22.1.8: 0
func.func @f(
    %x: tensor<2xf32> {lockstep.input = dense<[0x7FC00000, 0xFF800000]> : tensor<2xf32>})
    -> tensor<i32> {
  %r = tosa.argmax %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<i32>
  return %r : tensor<i32>
}
