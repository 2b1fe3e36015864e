// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: the loop over what is left of a sum with a constant crashes in LoopEmitter, if the other
//   side has a dense factor. The loop lacks its start. Where an earlier loop has left one, in a
//   branch of its own, the IR is invalid instead.
// Input: %A = [2, 0]; %B = 3; %X = 0
// Right: [7, 1]
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[2, 0]> : tensor<2xi32>},
    %B: tensor<2xi32> {lockstep.input = dense<3> : tensor<2xi32>},
    %X: tensor<2xi32> {lockstep.input = dense<0> : tensor<2xi32>})
    -> tensor<2xi32> {
  %one = arith.constant 1 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A, %B : tensor<2xi32, #S>, tensor<2xi32>) outs(%X : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %x: i32):
    %m = arith.muli %a, %b : i32
    %v = arith.addi %m, %one : i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
