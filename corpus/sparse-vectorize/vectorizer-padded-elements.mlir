// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification,sparse-vectorization{vl=4})'
// Fault: under a full mask, elements with padding in memory are moved as packed bits.
// Input: %A = [1, 2, 3, 4]; %X = 0
// Right: [1, 2, 3, 4]
// MLIR 22.1.8: undefined: other bits are read
#S = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
func.func @f(
    %A: tensor<4xi13, #S> {lockstep.input = dense<[1, 2, 3, 4]> : tensor<4xi13>},
    %X: tensor<4xi32> {lockstep.input = dense<0> : tensor<4xi32>})
    -> tensor<4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<4xi13, #S>) outs(%X : tensor<4xi32>) {
  ^bb0(%a: i13, %x: i32):
    %v = arith.extui %a : i13 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
