// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: where a pad is cut down to what a slice takes of it, a size of -1, which the dialect takes
//   for the rest of the axis, counts as a length, and the padding is dropped. With a static result,
//   the slice is then out of bounds. A slice of a concat loses its later operands in the same way.
// Input: %x = [1, 2]
// Right: [2, 0, 0]
// MLIR 22.1.8: [2]
func.func @f(%x: tensor<2xi32> {lockstep.input = dense<[1, 2]> : tensor<2xi32>}) -> tensor<?xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %padding = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p = tosa.pad %x, %padding, %zero : (tensor<2xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<4xi32>
  %r = tosa.slice %p, %start, %size : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
