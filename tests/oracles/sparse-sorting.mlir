// RUN: lockstep check %s --pass-pipeline='builtin.module(sparsifier)' --backend cpu | FileCheck %s
// CHECK: 1 function: 1 ok

// The runtime library sorts the entries in place, and the tensor must still be freed only once.
#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#CSC = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
func.func @transpose_storage(%a: tensor<2x3xi32, #CSR>) -> tensor<2x3xi32, #CSC> {
  %r = sparse_tensor.convert %a : tensor<2x3xi32, #CSR> to tensor<2x3xi32, #CSC>
  return %r : tensor<2x3xi32, #CSC>
}
