// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification,sparse-vectorization{vl=4})'
// Fault: inactive lanes load 0, and then divide by it.
// Input: %A = [2]; %X = 0
// Right: [3]
// MLIR 22.1.8: undefined: division by zero
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<1xi32, #S> {lockstep.input = dense<[2]> : tensor<1xi32>},
    %X: tensor<1xi32> {lockstep.input = dense<0> : tensor<1xi32>})
    -> tensor<1xi32> {
  %six = arith.constant 6 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<1xi32, #S>) outs(%X : tensor<1xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = sparse_tensor.unary %a : i32 to i32 present = {
    ^bb0(%p: i32):
      %q = arith.divui %six, %p : i32
      sparse_tensor.yield %q : i32
    } absent = {}
    linalg.yield %v : i32
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
