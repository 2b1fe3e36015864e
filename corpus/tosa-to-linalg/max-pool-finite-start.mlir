// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'
// Fault: a window starts from the least finite float, not from -inf or, under IGNORE, from NaN.
// Input: @infinite: -inf; @ignored: NaN
// Right: -inf; NaN
// MLIR 22.1.8: -3.4028235e+38 for both
func.func @infinite(
    %x: tensor<1x1x2x1xf32> {lockstep.input = dense<0xFF800000> : tensor<1x1x2x1xf32>})
    -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64:
      0, 0, 0, 0>}
      : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

func.func @ignored(
    %x: tensor<1x1x2x1xf32> {lockstep.input = dense<0x7FC00000> : tensor<1x1x2x1xf32>})
    -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64:
      0, 0, 0, 0>, nan_mode = IGNORE}
      : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
