// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: bilinear resize of an image of one pixel multiplies its i48 value by an i32 scale.
// Input: %x = -7
// Right: -84
// MLIR 22.1.8: invalid IR: 'arith.muli' op requires the same type for all operands and results
func.func @f(
    %x: tensor<2x1x1x3xi16> {lockstep.input = dense<-7> : tensor<2x1x1x3xi16>})
    -> tensor<2x1x1x3xi48> {
  %scale = tosa.const_shape {values = dense<[3, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %scale, %zero, %zero {mode = BILINEAR}
      : (tensor<2x1x1x3xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
      -> tensor<2x1x1x3xi48>
  return %r : tensor<2x1x1x3xi48>
}
