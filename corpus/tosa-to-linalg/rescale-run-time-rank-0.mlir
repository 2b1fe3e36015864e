// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: a rescale of rank 0 with a multiplier that comes at run time crashes the pass.
// Input: %x = 128, %m = 1073741824
// Right: 32
// MLIR 22.1.8: segmentation fault
func.func @f(
    %x: tensor<i32> {lockstep.input = dense<128> : tensor<i32>},
    %m: tensor<1xi32> {lockstep.input = dense<1073741824> : tensor<1xi32>},
    %iz: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>},
    %oz: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>})
    -> tensor<i32> {
  %s = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %iz, %oz {scale32 = true, rounding_mode = SINGLE_ROUND,
      per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<i32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  return %r : tensor<i32>
}
