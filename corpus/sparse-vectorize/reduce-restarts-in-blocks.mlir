// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: sparse_tensor.reduce starts anew from its identity in each block, so only the last block
//   of a row counts.
// Input: %A = 1; %X = 0
// Right: [4, 4, 4, 4]
// MLIR 22.1.8: [2, 2, 2, 2]
#S = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed,
                   i mod 2 : dense, j mod 2 : dense)}>
func.func @f(
    %A: tensor<4x4xi32, #S> {lockstep.input = dense<1> : tensor<4x4xi32>},
    %X: tensor<4xi32> {lockstep.input = dense<0> : tensor<4xi32>})
    -> tensor<4xi32> {
  %zero = arith.constant 0 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%A : tensor<4x4xi32, #S>) outs(%X : tensor<4xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = sparse_tensor.reduce %x, %a, %zero : i32 {
    ^bb0(%p: i32, %q: i32):
      %s = arith.addi %p, %q : i32
      sparse_tensor.yield %s : i32
    }
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
