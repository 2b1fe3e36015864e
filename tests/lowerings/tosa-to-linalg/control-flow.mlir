// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @conditional(
// CHECK: %[[C:.*]] = tensor.extract %arg0
// CHECK: scf.if %[[C]] -> (tensor<?xf32>)
// CHECK: math.absf
// CHECK: scf.yield
// CHECK: } else {
// CHECK: tensor.cast %arg1
// CHECK: scf.yield
func.func @conditional(%c: tensor<1xi1>, %a: tensor<2xf32>) -> tensor<?xf32> {
  %r = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<2xf32>):
    %y = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %y : tensor<2xf32>
  }, {
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<1xi1>, tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @loop(
// CHECK: scf.while (%[[I:.*]] = %{{.*}}, %[[X:.*]] = %arg0)
// CHECK: arith.cmpi sgt
// CHECK: scf.condition(%{{.*}}) %[[I]], %[[X]]
// CHECK: arith.addi
// CHECK: arith.addf
// CHECK: scf.yield
func.func @loop(%a: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %r:2 = "tosa.while_loop"(%zero, %a) ({
  ^bb0(%i: tensor<i32>, %x: tensor<2xf32>):
    %end = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %go = tosa.greater %end, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%i: tensor<i32>, %x: tensor<2xf32>):
    %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %y = tosa.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %next, %y : tensor<i32>, tensor<2xf32>
  }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %r#1 : tensor<2xf32>
}
