// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-optional-decompositions))'
// Fault: a strided transpose_conv2d pads its weight with a constant of the input's type.
// Input: %x = 5, %w = 3, %b = 1
// Right: 16
// MLIR 22.1.8: invalid IR: 'tosa.pad' op expect input and output to have same element type
func.func @f(
    %x: tensor<1x1x1x1xi16> {lockstep.input = dense<5> : tensor<1x1x1x1xi16>},
    %w: tensor<1x1x1x1xi8> {lockstep.input = dense<3> : tensor<1x1x1x1xi8>},
    %b: tensor<1xi48> {lockstep.input = dense<1> : tensor<1xi48>})
    -> tensor<1x1x1x1xi48> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.transpose_conv2d %x, %w, %b, %z, %wz {acc_type = i48, stride = array<i64: 2, 1>,
      out_pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x1x1x1xi16>, tensor<1x1x1x1xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>)
      -> tensor<1x1x1x1xi48>
  return %r : tensor<1x1x1x1xi48>
}
