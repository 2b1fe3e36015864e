// RUN: mlir-opt %s --pass-pipeline='builtin.module(pre-sparsification-rewrite,sparse-reinterpret-map,sparsification)'
// Fault: the rewrite of a minimum takes the output for a scalar.
// Input: %A = [[2, 0]]; %X = 9
// Right: [0]
// MLIR 22.1.8: invalid IR: tensor.extract has too few indices
#S = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(
    %A: tensor<1x2xi32, #S> {lockstep.input = dense<[[2, 0]]> : tensor<1x2xi32>},
    %X: tensor<1xi32> {lockstep.input = dense<9> : tensor<1xi32>})
    -> tensor<1xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%A : tensor<1x2xi32, #S>) outs(%X : tensor<1xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.minsi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
