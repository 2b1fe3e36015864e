// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: a dense output that is multiplied by an absent entry keeps its value.
// Input: %A = [2, 0]; %X = 3
// Right: [6, 0]
// MLIR 22.1.8: [6, 3]
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[2, 0]> : tensor<2xi32>},
    %X: tensor<2xi32> {lockstep.input = dense<3> : tensor<2xi32>})
    -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<2xi32, #S>) outs(%X : tensor<2xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.muli %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
