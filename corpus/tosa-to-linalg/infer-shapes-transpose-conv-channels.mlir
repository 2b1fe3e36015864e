// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-infer-shapes))'
// Fault: transpose_conv2d's dynamic number of output channels is taken from the input's batch, not
//   from the bias.
// Input: %x = 2.0 in three batches, %w = 3.0 with two filters, %b = 1.0
// Right: 7.0 in two channels
// MLIR 22.1.8: invalid IR: bias channels expected to be equal to output channels (3) or 1, got 2
func.func @f(
    %x: tensor<3x1x1x1xf32> {lockstep.input = dense<2.0> : tensor<3x1x1x1xf32>},
    %w: tensor<?x1x1x1xf32> {lockstep.input = dense<3.0> : tensor<2x1x1x1xf32>},
    %b: tensor<2xf32> {lockstep.input = dense<1.0> : tensor<2xf32>})
    -> tensor<3x1x1x?xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = f32, stride = array<i64: 1, 1>,
      out_pad = array<i64: 0, 0, 0, 0>}
      : (tensor<3x1x1x1xf32>, tensor<?x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<3x1x1x?xf32>
  return %r : tensor<3x1x1x?xf32>
}
