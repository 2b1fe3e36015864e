// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-reduce-transposes))'
// Fault: negate's zero points are transposed like its data, so sizes are read from beyond their
//   shape.
// Input: %x = 1.0
// Right: -1.0
// MLIR 22.1.8: invalid IR with sizes that vary from run to run
func.func @f(
    %x: tensor<2x3xf32> {lockstep.input = dense<1.0> : tensor<2x3xf32>})
    -> tensor<2x3xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %t = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %n = tosa.negate %t, %z, %z : (tensor<3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3x2xf32>
  %r = tosa.transpose %n {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
