// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: a float times a zero constant is folded to zero, though it may be infinite or NaN.
// Input: %x = inf
// Right: NaN
// MLIR 22.1.8: 0.0
func.func @f(
    %x: tensor<1xf32> {lockstep.input = dense<0x7F800000> : tensor<1xf32>})
    -> tensor<1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %z, %s : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
