// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: an operand that is combined with itself in a reduction crashes the sparsifier.
// Input: %A = [1, 2]; %X = 5
// Right: 5
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[1, 2]> : tensor<2xi32>},
    %X: tensor<i32> {lockstep.input = dense<5> : tensor<i32>})
    -> tensor<i32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%A : tensor<2xi32, #S>) outs(%X : tensor<i32>) {
  ^bb0(%a: i32, %x: i32):
    %m = arith.xori %a, %a : i32
    %v = arith.addi %m, %x : i32
    linalg.yield %v : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
