// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsifier{enable-runtime-library=false})'
// Fault: the inverse that is inferred for an encoding's map lists the axes without blocks first.
//   Where the sizes differ, sparse-reinterpret-map makes invalid IR of it.
// Input: %A = [[1, 2], [3, 4]]
// Right: [[1, 2], [3, 4]]
// MLIR 22.1.8: [[1, 3], [2, 4]]
#S = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 2 : dense, j : compressed, i mod 2 : dense)}>
func.func @f(
    %A: tensor<2x2xi32, #S> {lockstep.input = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>})
    -> tensor<2x2xi32> {
  %r = sparse_tensor.convert %A : tensor<2x2xi32, #S> to tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
