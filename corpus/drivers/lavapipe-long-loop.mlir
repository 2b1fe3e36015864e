// RUN: lockstep-opt %s --lockstep-tosa-to-linalg
// Device: lavapipe (LLVM 15.0.6).
// For 1 the right result is 70000. The device gives 65535: it leaves a shader's loops after about
// 65,535 trips in all, so any program with more work than that for one input goes wrong there.
func.func @f(%x: tensor<1xi32> {lockstep.input = dense<1> : tensor<1xi32>}) -> tensor<1xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = arith.constant 70000 : i32
  %none = arith.constant dense<0> : tensor<1xi32>
  %r = scf.for %i = %zero to %trips step %one iter_args(%sum = %none) -> tensor<1xi32> : i32 {
    %next = tosa.add %sum, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    scf.yield %next : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
