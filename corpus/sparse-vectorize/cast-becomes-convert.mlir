// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(linalg-fuse-elementwise-ops),pre-sparsification-rewrite)'
// Fault: canonicalization casts an operand to a static shape, and the cast becomes a conversion
//   that cannot be verified.
// Right: the sum
// MLIR 22.1.8: invalid IR: unexpected conversion mismatch
#S = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(
    %A: tensor<?x2xi32, #S>,
    %X: tensor<3x2xi32>)
    -> tensor<3x2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%A : tensor<?x2xi32, #S>) outs(%X : tensor<3x2xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
