// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: with a dense output, the condition of sparse_tensor.select is stored in place of the
//   value.
// Input: %A = [2, -1]; %X = 0
// Right: [2, 0]
// MLIR 22.1.8: invalid IR: an i1 is stored to a buffer of i32
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[2, -1]> : tensor<2xi32>},
    %X: tensor<2xi32> {lockstep.input = dense<0> : tensor<2xi32>})
    -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<2xi32, #S>) outs(%X : tensor<2xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = sparse_tensor.select %a : i32 {
    ^bb0(%p: i32):
      %c = arith.cmpi sgt, %p, %zero : i32
      sparse_tensor.yield %c : i1
    }
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
