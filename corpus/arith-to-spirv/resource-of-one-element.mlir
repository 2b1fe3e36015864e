// RUN: mlir-opt %s --convert-arith-to-spirv
// A dense_resource of one element is taken for a scalar attribute. With an integer, `mlir-opt`
// crashes.
// MLIR 22.1.8: `spirv.Constant` fails the verifier
func.func @f() -> tensor<1xf32> {
  %r = arith.constant dense_resource<one> : tensor<1xf32>
  return %r : tensor<1xf32>
}
{-# dialect_resources: {builtin: {one: "0x040000000000803F"}} #-}
