// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: the loops are put in storage order, but linalg.index keeps its loop number.
// Input: %A = [[1, 1]]; %X = 0
// Right: [[0, 1]]
// MLIR 22.1.8: [[0, 0]]
#S = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
func.func @f(
    %A: tensor<1x2xi32, #S> {lockstep.input = dense<[[1, 1]]> : tensor<1x2xi32>},
    %X: tensor<1x2xi32> {lockstep.input = dense<0> : tensor<1x2xi32>})
    -> tensor<1x2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%A : tensor<1x2xi32, #S>) outs(%X : tensor<1x2xi32>) {
  ^bb0(%a: i32, %x: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %v = arith.muli %a, %n : i32
    linalg.yield %v : i32
  } -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
