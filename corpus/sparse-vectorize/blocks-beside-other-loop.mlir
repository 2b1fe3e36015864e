// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map)'
// Fault: the translation of the indexing maps crashes on a blocked operand that does not span all
//   loops.
// Right: the sums of the columns
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{
  map = (i, j) -> (j floordiv 4 : dense, i : compressed, j mod 4 : dense)}>
func.func @f(
    %A: tensor<?x?xi32, #S>,
    %X: tensor<?x?xi32>)
    -> tensor<?x?xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%A : tensor<?x?xi32, #S>) outs(%X : tensor<?x?xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
