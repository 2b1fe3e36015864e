// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-layerwise-constant-fold))'
// Fault: the folder of reductions iterates over a dense_resource as if it were a dense attribute.
// Input: none
// Right: [6]
// MLIR 22.1.8: a crash: ElementsAttr does not provide iteration facilities
func.func @f() -> tensor<1xi32> {
  %a = "tosa.const"() <{values = dense_resource<terms> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {terms: "0x040000000200000004000000"}} #-}
