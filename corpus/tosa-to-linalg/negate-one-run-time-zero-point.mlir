// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: where one zero point of negate is a constant and the other comes at run time, the kernel is
//   built on a stray value. With both at run time it is compiled.
// Input: %x = 3, %p = 0
// Right: -3
// MLIR 22.1.8: a crash
func.func @f(
    %x: tensor<2xi32> {lockstep.input = dense<3> : tensor<2xi32>},
    %p: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>})
    -> tensor<2xi32> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.negate %x, %p, %z : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
