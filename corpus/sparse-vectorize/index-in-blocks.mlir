// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: the loops are split into blocks, and linalg.index then counts blocks.
// Input: %A = 1; %X = 0
// Right: [0, 1, 2, 3] in each row
// MLIR 22.1.8: [0, 0, 1, 1] in each row
#S = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed,
                   i mod 2 : dense, j mod 2 : dense)}>
func.func @f(
    %A: tensor<4x4xi32, #S> {lockstep.input = dense<1> : tensor<4x4xi32>},
    %X: tensor<4x4xi32> {lockstep.input = dense<0> : tensor<4x4xi32>})
    -> tensor<4x4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%A : tensor<4x4xi32, #S>) outs(%X : tensor<4x4xi32>) {
  ^bb0(%a: i32, %x: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %v = arith.muli %a, %n : i32
    linalg.yield %v : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
