// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map)'
// Fault: the constant subscript that is left of an axis with one block is taken for a loop when
//   loops are ordered.
// Right: the sum
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{
  map = (i, j, k) -> (k floordiv 4 : dense, j floordiv 3 : dense, i : compressed,
                      k mod 4 : dense, j mod 3 : dense)}>
func.func @f(
    %A: tensor<4x3x4xi32, #S>,
    %X: tensor<4x3x4xi32>)
    -> tensor<4x3x4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, j, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%A : tensor<4x3x4xi32, #S>) outs(%X : tensor<4x3x4xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<4x3x4xi32>
  return %r : tensor<4x3x4xi32>
}
