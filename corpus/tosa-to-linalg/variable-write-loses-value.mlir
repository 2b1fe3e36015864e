// RUN: mlir-opt %s --pass-pipeline='builtin.module(tosa-to-mlprogram)'
// Fault: one-shot-bufferize does not count ml_program.global_store as a read. Where it needs a new
//   buffer for the stored tensor, it leaves that uninitialized. The fault shows only on a backend
//   that bufferizes.
// Input: %x = [7, 8]
// Right: [7, 8] twice
// MLIR 22.1.8: uninitialized memory for the first result
tosa.variable @v = dense<1> : tensor<2xi8>

func.func @f(
    %x: tensor<2xi8> {lockstep.input = dense<[7, 8]> : tensor<2xi8>})
    -> (tensor<2xi8>, tensor<2xi8>) {
  tosa.variable_write @v, %x : tensor<2xi8>
  %r = tosa.variable_read @v : tensor<2xi8>
  return %r, %x : tensor<2xi8>, tensor<2xi8>
}
