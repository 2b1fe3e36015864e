// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: a blocked output gives a sparse operand the subscript 2 * i + j, and LoopEmitter crashes on
//   the loop over its sum with a dense one. Their product is compiled. Where an earlier loop has
//   left the start that this one lacks, as in C + (3 * A + B) with B in blocks, the code is wrong
//   instead: the cases with and without an entry of B both run, and B is lost.
// Input: %A = [2, 0, 0, 5]; %B = 1
// Right: [3, 1, 1, 6]
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#B = #sparse_tensor.encoding<{map = (i) -> (i floordiv 2 : dense, i mod 2 : dense)}>
func.func @f(
    %A: tensor<4xi32, #S> {lockstep.input = dense<[2, 0, 0, 5]> : tensor<4xi32>},
    %B: tensor<4xi32> {lockstep.input = dense<1> : tensor<4xi32>})
    -> tensor<4xi32, #B> {
  %X = tensor.empty() : tensor<4xi32, #B>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A, %B : tensor<4xi32, #S>, tensor<4xi32>) outs(%X : tensor<4xi32, #B>) {
  ^bb0(%a: i32, %b: i32, %x: i32):
    %v = arith.addi %a, %b : i32
    linalg.yield %v : i32
  } -> tensor<4xi32, #B>
  return %r : tensor<4xi32, #B>
}
