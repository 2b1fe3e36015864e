// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @identity(
// CHECK-NEXT: return %arg0
func.func @identity(%a: tensor<2xi48>) -> tensor<2xi48> {
  %r = tosa.identity %a : (tensor<2xi48>) -> tensor<2xi48>
  return %r : tensor<2xi48>
}

// CHECK-LABEL: @dense(
// CHECK-NEXT: arith.constant dense<[1.5{{.*}}, -2.0{{.*}}]> : tensor<2xf8E4M3FN>
func.func @dense() -> tensor<2xf8E4M3FN> {
  %a = "tosa.const"() <{values = dense<[1.5, -2.0]> : tensor<2xf8E4M3FN>}> : () -> tensor<2xf8E4M3FN>
  %r = tosa.identity %a : (tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// CHECK-LABEL: @weights(
// CHECK-NEXT: arith.constant dense_resource<weights> : tensor<2xf32>
func.func @weights() -> tensor<2xf32> {
  %r = "tosa.const"() <{values = dense_resource<weights> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// LLVM has no raw arrays of these types.
// CHECK-LABEL: @mask(
// CHECK-NEXT: arith.constant dense<[true, false, true]> : tensor<3xi1>
func.func @mask() -> tensor<3xi1> {
  %r = "tosa.const"() <{values = dense_resource<mask> : tensor<3xi1>}> : () -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// CHECK-LABEL: @nibbles(
// CHECK-NEXT: arith.constant dense<[-7, 3]> : tensor<2xi4>
func.func @nibbles() -> tensor<2xi4> {
  %r = "tosa.const"() <{values = dense_resource<nibbles> : tensor<2xi4>}> : () -> tensor<2xi4>
  return %r : tensor<2xi4>
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F00000040",
      mask: "0x01000000010001",
      nibbles: "0x010000000903"
    }
  }
#-}
