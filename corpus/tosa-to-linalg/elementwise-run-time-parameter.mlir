// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: a shift of mul or a zero point of negate that comes at run time is broadcast as if it had
//   the data's rank, so sizes are read from beyond its shape.
// Input: %x = 3, %p = 0
// Right: 9; -3
// MLIR 22.1.8: invalid IR with sizes that vary from run to run, or a crash
func.func @product(
    %x: tensor<2x1x1xi32> {lockstep.input = dense<3> : tensor<2x1x1xi32>},
    %p: tensor<1xi8> {lockstep.input = dense<0> : tensor<1xi8>})
    -> tensor<2x1x1xi32> {
  %r = tosa.mul %x, %x, %p
      : (tensor<2x1x1xi32>, tensor<2x1x1xi32>, tensor<1xi8>) -> tensor<2x1x1xi32>
  return %r : tensor<2x1x1xi32>
}

func.func @negation(
    %x: tensor<2x1x1xi32> {lockstep.input = dense<3> : tensor<2x1x1xi32>},
    %p: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>})
    -> tensor<2x1x1xi32> {
  %r = tosa.negate %x, %p, %p
      : (tensor<2x1x1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x1x1xi32>
  return %r : tensor<2x1x1xi32>
}
