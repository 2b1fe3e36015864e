// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: the folder of cast takes a dense_resource of one element for a splat, and asks it for a
//   value that it cannot give. So does the folder of a slice of one element from any dense_resource.
// Input: none
// Right: [-1]
// MLIR 22.1.8: a crash: ElementsAttr does not provide iteration facilities
func.func @f() -> tensor<1xi32> {
  %a = "tosa.const"() <{values = dense_resource<one> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.cast %a : (tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {one: "0x01000000FF"}} #-}
