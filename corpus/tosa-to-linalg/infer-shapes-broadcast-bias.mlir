// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-infer-shapes))'
// Fault: a convolution's dynamic number of output channels is taken from its bias, even from one of
//   length 1, which broadcasts.
// Input: %x = 2.0, %w = 3.0 with two filters, %b = 1.0
// Right: [7.0, 7.0]
// MLIR 22.1.8: a result type with one channel
func.func @f(
    %x: tensor<1x1x1x1xf32> {lockstep.input = dense<2.0> : tensor<1x1x1x1xf32>},
    %w: tensor<?x1x1x1xf32> {lockstep.input = dense<3.0> : tensor<2x1x1x1xf32>},
    %b: tensor<1xf32> {lockstep.input = dense<1.0> : tensor<1xf32>})
    -> tensor<1x1x1x?xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, stride = array<i64: 1, 1>, dilation =
      array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x1x1x1xf32>, tensor<?x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<1x1x1x?xf32>
  return %r : tensor<1x1x1x?xf32>
}
