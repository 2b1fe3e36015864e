// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(linalg-fuse-elementwise-ops))'
// Fault: a kernel that only copies becomes a conversion, which cannot go from a dynamic size to a
//   static one.
// Input: %A = [2, 0]; %X = 0
// Right: [2, 0]
// MLIR 22.1.8: invalid IR: unexpected conversion mismatch
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<?xi32, #S> {lockstep.input = dense<[2, 0]> : tensor<2xi32>},
    %X: tensor<2xi32> {lockstep.input = dense<0> : tensor<2xi32>})
    -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<?xi32, #S>) outs(%X : tensor<2xi32>) {
  ^bb0(%a: i32, %x: i32):
    linalg.yield %a : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
