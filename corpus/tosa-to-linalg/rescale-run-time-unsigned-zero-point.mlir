// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: a zero point that comes at run time is sign-extended on an unsigned side. The scale here
//   is 1.
// Input: @input: 250 less the zero point 240; @output: 3 plus the zero point 240
// Right: 10; 243
// MLIR 22.1.8: 127; 0
func.func @input(
    %x: tensor<2xi8> {lockstep.input = dense<-6> : tensor<2xi8>},
    %m: tensor<1xi32> {lockstep.input = dense<1073741824> : tensor<1xi32>},
    %s: tensor<1xi8> {lockstep.input = dense<30> : tensor<1xi8>},
    %iz: tensor<1xi8> {lockstep.input = dense<-16> : tensor<1xi8>},
    %oz: tensor<1xi8> {lockstep.input = dense<0> : tensor<1xi8>})
    -> tensor<2xi8> {
  %r = tosa.rescale %x, %m, %s, %iz, %oz {scale32 = true, rounding_mode = SINGLE_ROUND,
      per_channel = false, input_unsigned = true, output_unsigned = false}
      : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

func.func @output(
    %x: tensor<2xi8> {lockstep.input = dense<3> : tensor<2xi8>},
    %m: tensor<1xi32> {lockstep.input = dense<1073741824> : tensor<1xi32>},
    %s: tensor<1xi8> {lockstep.input = dense<30> : tensor<1xi8>},
    %iz: tensor<1xi8> {lockstep.input = dense<0> : tensor<1xi8>},
    %oz: tensor<1xi8> {lockstep.input = dense<-16> : tensor<1xi8>})
    -> tensor<2xi8> {
  %r = tosa.rescale %x, %m, %s, %iz, %oz {scale32 = true, rounding_mode = SINGLE_ROUND,
      per_channel = false, input_unsigned = false, output_unsigned = true}
      : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
