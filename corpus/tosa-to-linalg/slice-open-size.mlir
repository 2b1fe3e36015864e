// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-tensor))'
// Fault: a size of -1, which the dialect takes for the rest of the axis and TOSA 1.0 does not have,
//   becomes a dynamic size of a slice whose type stays static.
// Input: %x = [1, 2, 3]
// Right: [2, 3]
// MLIR 22.1.8: invalid IR: expected type to be 'tensor<?xi32>' or a rank-reduced version
func.func @f(%x: tensor<3xi32> {lockstep.input = dense<[1, 2, 3]> : tensor<3xi32>}) -> tensor<2xi32> {
  %start = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<3xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
