// RUN: mlir-opt %s --pass-pipeline='builtin.module(pre-sparsification-rewrite)'
// Fault: the rewrite of products and minima takes the yielded value for the result of an op,
//   though folding has left only the accumulator.
// Input: %A = 2; %X = 5
// Right: 5
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<1xi32, #S> {lockstep.input = dense<2> : tensor<1xi32>},
    %X: tensor<i32> {lockstep.input = dense<5> : tensor<i32>})
    -> tensor<i32> {
  %zero = arith.constant 0 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%A : tensor<1xi32, #S>) outs(%X : tensor<i32>) {
  ^bb0(%a: i32, %x: i32):
    %m = arith.andi %a, %zero : i32
    %v = arith.addi %m, %x : i32
    linalg.yield %v : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
