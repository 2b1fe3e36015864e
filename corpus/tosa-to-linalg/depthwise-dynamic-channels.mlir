// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'
// Fault: a dynamic number of channels is passed to a tensor.empty whose type has it from the
//   weight.
// Input: %x = 2.0, %w = 3.0, %b = 1.0
// Right: 7.0
// MLIR 22.1.8: invalid IR: 'tensor.empty' op incorrect number of dynamic sizes
func.func @f(
    %x: tensor<1x1x1x?xf32> {lockstep.input = dense<2.0> : tensor<1x1x1x2xf32>},
    %w: tensor<1x1x2x1xf32> {lockstep.input = dense<3.0> : tensor<1x1x2x1xf32>},
    %b: tensor<2xf32> {lockstep.input = dense<1.0> : tensor<2xf32>})
    -> tensor<1x1x1x?xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.depthwise_conv2d %x, %w, %b, %z, %z {acc_type = f32, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x1x1x?xf32>, tensor<1x1x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<1x1x1x?xf32>
  return %r : tensor<1x1x1x?xf32>
}
