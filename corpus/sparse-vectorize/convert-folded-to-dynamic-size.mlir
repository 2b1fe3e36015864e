// RUN: mlir-opt %s --pass-pipeline='builtin.module(pre-sparsification-rewrite)'
// Fault: a conversion is folded into a kernel by giving its empty output the new type, but not the
//   sizes that the type needs.
// Input: %A = [2, -1]
// Right: [2, 1]
// MLIR 22.1.8: invalid IR: tensor.empty has too few dynamic sizes
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32> {lockstep.input = dense<[2, -1]> : tensor<2xi32>})
    -> tensor<?xi32, #S> {
  %X = tensor.empty() : tensor<2xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<2xi32>) outs(%X : tensor<2xi32>) {
  ^bb0(%a: i32, %x: i32):
    %v = math.absi %a : i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  %s = sparse_tensor.convert %r : tensor<2xi32> to tensor<?xi32, #S>
  return %s : tensor<?xi32, #S>
}
