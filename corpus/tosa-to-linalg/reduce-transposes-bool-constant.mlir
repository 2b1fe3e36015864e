// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-reduce-transposes))'
// Fault: a transposed i1 constant gets an attribute without data.
// Input: none
// Right: [[true, true], [false, true], [false, false]]
// MLIR 22.1.8: a segmentation fault in whatever reads the constant, such as the printer
func.func @f() -> tensor<3x2xi1> {
  %a = "tosa.const"() <{values = dense<[[true, false, false], [true, true, false]]> : tensor<2x3xi1>}>
      : () -> tensor<2x3xi1>
  %r = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xi1>) -> tensor<3x2xi1>
  return %r : tensor<3x2xi1>
}
