// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification,sparse-vectorization{vl=4})'
// Fault: a loop that stores to an output of rank 0 crashes the vectorizer.
// Input: %A = [2, 3]; %X = 0
// Right: 4, from the last entry
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[2, 3]> : tensor<2xi32>},
    %X: tensor<i32> {lockstep.input = dense<0> : tensor<i32>})
    -> tensor<i32> {
  %one = arith.constant 1 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%A : tensor<2xi32, #S>) outs(%X : tensor<i32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %a, %one : i32
    linalg.yield %v : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
