// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: the product of two i8 or i16 splats is folded in their width, and then zero-extended.
// Input: none
// Right: -4740
// MLIR 22.1.8: 60796
func.func @f() -> tensor<4xi32> {
  %a = "tosa.const"() <{values = dense<4740> : tensor<4xi16>}> : () -> tensor<4xi16>
  %b = "tosa.const"() <{values = dense<-1> : tensor<4xi16>}> : () -> tensor<4xi16>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %s : (tensor<4xi16>, tensor<4xi16>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
