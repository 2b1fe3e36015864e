// RUN: mlir-opt %s --pass-pipeline='builtin.module(pre-sparsification-rewrite)'
// Fault: a conversion to dense is folded into the kernel, whose empty sparse output, all zeros,
//   becomes an uninitialized one.
// Input: %A = [[2, 3]]
// Right: [5]
// MLIR 22.1.8: undefined: the sum starts from uninitialized memory
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<1x2xi32> {lockstep.input = dense<[[2, 3]]> : tensor<1x2xi32>})
    -> tensor<1xi32> {
  %X = tensor.empty() : tensor<1xi32, #S>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%A : tensor<1x2xi32>) outs(%X : tensor<1xi32, #S>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<1xi32, #S>
  %d = sparse_tensor.convert %r : tensor<1xi32, #S> to tensor<1xi32>
  return %d : tensor<1xi32>
}
