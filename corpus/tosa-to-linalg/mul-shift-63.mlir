// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg,tosa-to-arith{include-apply-rescale=true}))'
// Fault: the product and the rounding term are added in 64 bits, which overflows for the least i32
//   squared at a shift of 63. The right value is that of unbounded integers.
// Input: %x = -2147483648
// Right: 1
// MLIR 22.1.8: -1
func.func @f(
    %x: tensor<1xi32> {lockstep.input = dense<-2147483648> : tensor<1xi32>})
    -> tensor<1xi32> {
  %s = "tosa.const"() <{values = dense<63> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %x, %s : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
