// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: reduce_min, reduce_max and argmax of floats start from a finite extreme, not from an
//   infinity.
// Input: @least: inf; @greatest: -inf; @place: [-inf, -65504]
// Right: inf; -inf; 1
// MLIR 22.1.8: 65504; -65504; 0
func.func @least(
    %x: tensor<3xf16> {lockstep.input = dense<0x7C00> : tensor<3xf16>})
    -> tensor<1xf16> {
  %r = tosa.reduce_min %x {axis = 0 : i32} : (tensor<3xf16>) -> tensor<1xf16>
  return %r : tensor<1xf16>
}

func.func @greatest(
    %x: tensor<3xf16> {lockstep.input = dense<0xFC00> : tensor<3xf16>})
    -> tensor<1xf16> {
  %r = tosa.reduce_max %x {axis = 0 : i32} : (tensor<3xf16>) -> tensor<1xf16>
  return %r : tensor<1xf16>
}

func.func @place(
    %x: tensor<2xf16> {lockstep.input = dense<[0xFC00, -65504.0]> : tensor<2xf16>})
    -> tensor<i32> {
  %r = tosa.argmax %x {axis = 0 : i32} : (tensor<2xf16>) -> tensor<i32>
  return %r : tensor<i32>
}
