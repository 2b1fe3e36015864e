// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: sparse_tensor.reduce of an invariant is taken for an update in place, so a sparse output
//   gains no entry. A dense output, or a term from %A, gives the sum.
// Input: %A = 3; %s = 3
// Right: [6]
// MLIR 22.1.8: [0]
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<1x2xi32> {lockstep.input = dense<3> : tensor<1x2xi32>},
    %s: i32 {lockstep.input = 3 : i32})
    -> tensor<1xi32, #S> {
  %zero = arith.constant 0 : i32
  %X = tensor.empty() : tensor<1xi32, #S>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%A : tensor<1x2xi32>) outs(%X : tensor<1xi32, #S>) {
  ^bb0(%a: i32, %x: i32):
    %v = sparse_tensor.reduce %x, %s, %zero : i32 {
    ^bb0(%p: i32, %q: i32):
      %sum = arith.addi %p, %q : i32
      sparse_tensor.yield %sum : i32
    }
    linalg.yield %v : i32
  } -> tensor<1xi32, #S>
  return %r : tensor<1xi32, #S>
}
