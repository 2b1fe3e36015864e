// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: a clamp whose bounds are both infinite is dropped, whatever their signs.
// Input: %x = 2.0
// Right: -inf
// MLIR 22.1.8: 2.0
func.func @f(%x: tensor<1xf32> {lockstep.input = dense<2.0> : tensor<1xf32>}) -> tensor<1xf32> {
  %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0xFF800000 : f32}
      : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
