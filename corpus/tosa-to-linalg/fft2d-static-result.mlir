// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: the sums get the type of the real input, though the result's may show more sizes.
// Input: %a = 1.0, %b = 2.0
// Right: 1.0 and 2.0
// MLIR 22.1.8: invalid IR: 'linalg.generic' op expected type of operand #2 to match type of
//   corresponding result
func.func @f(
    %a: tensor<?x1x1xf32> {lockstep.input = dense<1.0> : tensor<1x1x1xf32>},
    %b: tensor<1x1x1xf32> {lockstep.input = dense<2.0> : tensor<1x1x1xf32>})
    -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
  %r:2 = tosa.fft2d %a, %b {inverse = false}
      : (tensor<?x1x1xf32>, tensor<1x1x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>)
  return %r#0, %r#1 : tensor<1x1x1xf32>, tensor<1x1x1xf32>
}
