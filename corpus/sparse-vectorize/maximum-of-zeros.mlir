// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsifier{enable-runtime-library=false})'
// Fault: arith-expand, in the sparsifier pipeline, turns maximumf into a comparison that takes the
//   two zeros for equal.
// Input: %A = 0.0; %B = -0.0; %X = 1.0
// Right: [0.0]
// MLIR 22.1.8: [-0.0]
#S = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
func.func @f(
    %A: tensor<1xf32, #S> {lockstep.input = dense<0.0> : tensor<1xf32>},
    %B: tensor<1xf32> {lockstep.input = dense<-0.0> : tensor<1xf32>},
    %X: tensor<1xf32> {lockstep.input = dense<1.0> : tensor<1xf32>})
    -> tensor<1xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A, %B : tensor<1xf32, #S>, tensor<1xf32>) outs(%X : tensor<1xf32>) {
  ^bb0(%a: f32, %b: f32, %x: f32):
    %v = sparse_tensor.binary %a, %b : f32, f32 to f32 overlap = {
    ^bb0(%p: f32, %q: f32):
      %m = arith.maximumf %p, %q : f32
      sparse_tensor.yield %m : f32
    } left = {} right = {}
    linalg.yield %v : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
