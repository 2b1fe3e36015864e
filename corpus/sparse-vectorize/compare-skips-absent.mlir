// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: a comparison that holds for two zeros is not evaluated where both sides are absent.
// Input: %A = [1, 0]; %B = [4, 0]; %X = false
// Right: [true, true]
// MLIR 22.1.8: [true, false]
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[1, 0]> : tensor<2xi32>},
    %B: tensor<2xi32, #S> {lockstep.input = dense<[4, 0]> : tensor<2xi32>},
    %X: tensor<2xi1> {lockstep.input = dense<false> : tensor<2xi1>})
    -> tensor<2xi1> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A, %B : tensor<2xi32, #S>, tensor<2xi32, #S>) outs(%X : tensor<2xi1>) {
  ^bb0(%a: i32, %b: i32, %x: i1):
    %v = arith.cmpi ule, %a, %b : i32
    linalg.yield %v : i1
  } -> tensor<2xi1>
  return %r : tensor<2xi1>
}
