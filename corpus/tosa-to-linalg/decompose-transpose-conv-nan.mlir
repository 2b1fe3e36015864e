// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-optional-decompositions))'
// Fault: a strided transpose_conv2d pads its kernel with zero weights, which carry a NaN or an
//   infinity of the input to positions that receive nothing. The specification allows products with
//   inserted zeros of the input, and under local_bound none with added weights.
// Input: %x = NaN, %w = 3.0, %b = 1.0
// Right: [NaN, 1.0]
// MLIR 22.1.8: [NaN, NaN]
func.func @f(
    %x: tensor<1x1x1x1xf32> {lockstep.input = dense<0x7FC00000> : tensor<1x1x1x1xf32>},
    %w: tensor<1x1x1x1xf32> {lockstep.input = dense<3.0> : tensor<1x1x1x1xf32>},
    %b: tensor<1xf32> {lockstep.input = dense<1.0> : tensor<1xf32>})
    -> tensor<1x2x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = f32, local_bound = true, stride =
      array<i64: 2, 1>, out_pad = array<i64: 0, 1, 0, 0>}
      : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}
