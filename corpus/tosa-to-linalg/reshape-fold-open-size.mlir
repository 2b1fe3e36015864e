// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: a size of -1, which the dialect infers and TOSA 1.0 does not have, becomes a size of the
//   folded constant.
// Input: none
// Right: [[0], [1]]
// MLIR 22.1.8: invalid IR: the shapes of the constant's values and result differ
func.func @f() -> tensor<2x1xi32> {
  %a = "tosa.const"() <{values = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shape = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %a, %shape : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
