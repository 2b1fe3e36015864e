// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Fault: a tile with two dynamic sizes ends in a reshape that leaves both open.
// Input: %x = [[5]]
// Right: [[5, 5]]
// MLIR 22.1.8: invalid IR: 'tosa.reshape' op expected at most one target dimension to be -1
func.func @f(%x: tensor<?x?xi8> {lockstep.input = dense<5> : tensor<1x1xi8>}) -> tensor<?x?xi8> {
  %m = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.tile %x, %m : (tensor<?x?xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
