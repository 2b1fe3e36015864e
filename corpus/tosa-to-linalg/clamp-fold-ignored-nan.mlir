// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: a clamp from -inf to inf is dropped, though under IGNORE it turns NaN into its lower
//   bound.
// Input: %x = NaN
// Right: -inf
// MLIR 22.1.8: NaN
func.func @f(
    %x: tensor<1xf32> {lockstep.input = dense<0x7FC00000> : tensor<1xf32>})
    -> tensor<1xf32> {
  %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE}
      : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
