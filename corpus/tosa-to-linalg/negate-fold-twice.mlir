// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize))'
// Fault: two negations are folded away, though the first saturates.
// Input: %x = -32768
// Right: -32767
// MLIR 22.1.8: -32768
func.func @f(%x: tensor<1xi16> {lockstep.input = dense<-32768> : tensor<1xi16>}) -> tensor<1xi16> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %n = tosa.negate %x, %z, %z : (tensor<1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1xi16>
  %r = tosa.negate %n, %z, %z : (tensor<1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1xi16>
  return %r : tensor<1xi16>
}
