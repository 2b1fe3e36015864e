// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: with a constant multiplier and a shift that comes at run time, the operands of the
//   linalg.generic do not fit its loops.
// Input: %x = 128, %s = 32
// Right: 32
// MLIR 22.1.8: undefined behaviour
func.func @f(
    %x: tensor<2xi32> {lockstep.input = dense<128> : tensor<2xi32>},
    %s: tensor<2xi8> {lockstep.input = dense<32> : tensor<2xi8>},
    %iz: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>},
    %oz: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>})
    -> tensor<2xi32> {
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.rescale %x, %m, %s, %iz, %oz {scale32 = true, rounding_mode = SINGLE_ROUND,
      per_channel = true, input_unsigned = false, output_unsigned = false}
      : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi32>)
      -> tensor<2xi32>
  return %r : tensor<2xi32>
}
