// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-arith),one-shot-bufferize{bufferize-function-boundaries},finalize-memref-to-llvm)'
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-arith),one-shot-bufferize{bufferize-function-boundaries},convert-to-llvm)'
// Fault: finalize-memref-to-llvm asks a global of rank 0 for its one value, which a dense_resource
//   cannot give.
// Input: none
// Right: 127
// MLIR 22.1.8: a crash: ElementsAttr does not provide iteration facilities
func.func @f() -> tensor<i16> {
  %r = "tosa.const"() <{values = dense_resource<one> : tensor<i16>}> : () -> tensor<i16>
  return %r : tensor<i16>
}
{-# dialect_resources: {builtin: {one: "0x020000007F00"}} #-}
