// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: integer bilinear resize extrapolates before the first row or column, where it must repeat
//   that.
// Input: %x = [10, 40], sampled a third of a row before the first
// Right: 30
// MLIR 22.1.8: 0
func.func @f(
    %x: tensor<1x2x1x1xi8> {lockstep.input = dense<[[[[10]], [[40]]]]> : tensor<1x2x1x1xi8>})
    -> tensor<1x1x1x1xi32> {
  %scale = tosa.const_shape {values = dense<[3, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[-4, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR}
      : (tensor<1x2x1x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
      -> tensor<1x1x1x1xi32>
  return %r : tensor<1x1x1x1xi32>
}
