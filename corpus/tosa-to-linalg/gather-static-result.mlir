// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: the result's dynamic sizes are taken from the operands' types, not from its own.
// Input: %x = [[[4], [9]]], %i = 1
// Right: 9
// MLIR 22.1.8: invalid IR: 'tensor.empty' op incorrect number of dynamic sizes
func.func @f(
    %x: tensor<?x2x1xi8> {lockstep.input = dense<[[[4], [9]]]> : tensor<1x2x1xi8>},
    %i: tensor<1x1xi32> {lockstep.input = dense<1> : tensor<1x1xi32>})
    -> tensor<1x1x1xi8> {
  %r = tosa.gather %x, %i : (tensor<?x2x1xi8>, tensor<1x1xi32>) -> tensor<1x1x1xi8>
  return %r : tensor<1x1x1xi8>
}
