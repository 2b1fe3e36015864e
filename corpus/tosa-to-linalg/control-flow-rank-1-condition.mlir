// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-scf))'
// Fault: the condition of cond_if and while_loop is extracted without indices, though it may have
//   any rank.
// Input: %c = false
// Right: false
// MLIR 22.1.8: invalid IR: 'tensor.extract' op incorrect number of indices for extract_element
func.func @branch(%c: tensor<1xi1> {lockstep.input = dense<false> : tensor<1xi1>}) -> tensor<1xi1> {
  %r = "tosa.cond_if"(%c, %c) ({
  ^bb0(%x: tensor<1xi1>):
    tosa.yield %x : tensor<1xi1>
  }, {
  ^bb0(%x: tensor<1xi1>):
    tosa.yield %x : tensor<1xi1>
  }) : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
  return %r : tensor<1xi1>
}

func.func @loop(%c: tensor<1xi1> {lockstep.input = dense<false> : tensor<1xi1>}) -> tensor<1xi1> {
  %r = "tosa.while_loop"(%c) ({
  ^bb0(%x: tensor<1xi1>):
    tosa.yield %x : tensor<1xi1>
  }, {
  ^bb0(%x: tensor<1xi1>):
    %y = tosa.logical_not %x : (tensor<1xi1>) -> tensor<1xi1>
    tosa.yield %y : tensor<1xi1>
  }) : (tensor<1xi1>) -> tensor<1xi1>
  return %r : tensor<1xi1>
}
