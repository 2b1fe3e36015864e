// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map)'
// Fault: where an axis has just one block, its loop is simplified away and the maps no longer
//   cover the loops.
// Input: %A = [1, 2, 3, 4]; %X = [1, 2, 3, 4]
// Right: [2, 4, 6, 8]
// MLIR 22.1.8: invalid IR: the indexing maps are not invertible
#S = #sparse_tensor.encoding<{map = (i) -> (i floordiv 4 : compressed, i mod 4 : dense)}>
func.func @f(
    %A: tensor<4xi32, #S> {lockstep.input = dense<[1, 2, 3, 4]> : tensor<4xi32>},
    %X: tensor<4xi32> {lockstep.input = dense<[1, 2, 3, 4]> : tensor<4xi32>})
    -> tensor<4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<4xi32, #S>) outs(%X : tensor<4xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
