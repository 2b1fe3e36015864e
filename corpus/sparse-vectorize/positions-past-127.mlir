// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparsifier{enable-runtime-library=false})'
// Fault: the generated code for a sparse output with 8-bit positions goes out of bounds once it
//   has more than 127 entries: they are read as signed. So are 8-bit coordinates in a conversion.
// Input: %A = 1
// Right: 130 times 1
// MLIR 22.1.8: undefined: a load out of bounds
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed), posWidth = 8}>
func.func @f(
    %A: tensor<130xi32> {lockstep.input = dense<1> : tensor<130xi32>})
    -> tensor<130xi32, #S> {
  %X = tensor.empty() : tensor<130xi32, #S>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%A : tensor<130xi32>) outs(%X : tensor<130xi32, #S>) {
  ^bb0(%a: i32, %x: i32):
    %v = math.absi %a : i32
    linalg.yield %v : i32
  } -> tensor<130xi32, #S>
  return %r : tensor<130xi32, #S>
}
