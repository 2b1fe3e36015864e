// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: a sum whose terms are multiplied by a constant zero crashes the sparsifier.
// Input: %A = 2; %X = 5
// Right: [5]
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(
    %A: tensor<1x1xi32, #S> {lockstep.input = dense<2> : tensor<1x1xi32>},
    %X: tensor<1xi32> {lockstep.input = dense<5> : tensor<1xi32>})
    -> tensor<1xi32> {
  %zero = arith.constant 0 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%A : tensor<1x1xi32, #S>) outs(%X : tensor<1xi32>) {
  ^bb0(%a: i32, %x: i32):
    %m = arith.muli %a, %zero : i32
    %v = arith.addi %m, %x : i32
    linalg.yield %v : i32
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
