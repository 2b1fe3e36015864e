// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification)'
// Fault: a subtraction of a term with an op that the sparsifier takes only on dense data crashes
//   in Merger::expContainsTensor.
// Input: %A = 2.0; %B = 0.0; %X = 0.0
// Right: -3.0
// MLIR 22.1.8: segmentation fault
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(
    %A: tensor<1xf32, #S> {lockstep.input = dense<2.0> : tensor<1xf32>},
    %B: tensor<1xf32> {lockstep.input = dense<0.0> : tensor<1xf32>},
    %X: tensor<f32> {lockstep.input = dense<0.0> : tensor<f32>})
    -> tensor<f32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%A, %B : tensor<1xf32, #S>, tensor<1xf32>) outs(%X : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %x: f32):
    %e = math.exp %b : f32
    %s = arith.addf %a, %e : f32
    %v = arith.subf %x, %s : f32
    linalg.yield %v : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
