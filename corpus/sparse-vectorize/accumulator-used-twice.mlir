// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: a reduction that reads its accumulator twice crashes in CodegenEnv::endReduc.
// Input: %A = [3, 0]; %X = 6
// Right: 4
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[3, 0]> : tensor<2xi32>},
    %X: tensor<i32> {lockstep.input = dense<6> : tensor<i32>})
    -> tensor<i32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%A : tensor<2xi32, #S>) outs(%X : tensor<i32>) {
  ^bb0(%a: i32, %x: i32):
    %m = arith.andi %x, %a : i32
    %v = arith.xori %m, %x : i32
    linalg.yield %v : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
