// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification,sparse-vectorization{vl=4})'
// Fault: the interleaved coordinates of a COO tensor are loaded as if they lay side by side.
// Input: %A = [[0, 5, 7]]; %X = 0
// Right: [0, 5, 7]
// MLIR 22.1.8: undefined: the rows are taken for columns
#S = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
func.func @f(
    %A: tensor<1x3xi32, #S> {lockstep.input = dense<[[0, 5, 7]]> : tensor<1x3xi32>},
    %X: tensor<3xi32> {lockstep.input = dense<0> : tensor<3xi32>})
    -> tensor<3xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%A : tensor<1x3xi32, #S>) outs(%X : tensor<3xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
