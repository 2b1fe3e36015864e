// RUN: mlir-opt %s --pass-pipeline='builtin.module(tosa-to-mlprogram)'
// Fault: one-shot-bufferize lets ml_program.global_load stand for the global's own buffer, which a
//   later store overwrites. The fault shows only on a backend that bufferizes.
// Input: %x = [7, 8]
// Right: [1, 1]
// MLIR 22.1.8: [7, 8]
tosa.variable @v = dense<1> : tensor<2xi8>

func.func @f(
    %x: tensor<2xi8> {lockstep.input = dense<[7, 8]> : tensor<2xi8>}) -> tensor<2xi8> {
  %r = tosa.variable_read @v : tensor<2xi8>
  tosa.variable_write @v, %x : tensor<2xi8>
  return %r : tensor<2xi8>
}
