// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa. --implicit-check-not=i64 --implicit-check-not=f64
// RUN: lockstep check %s

// CHECK-LABEL: @abs(
// CHECK: %[[R:.*]] = math.absi %in : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @abs(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @add(
// CHECK: %[[R:.*]] = arith.addi %in, %in_0 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @add(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @sub(
// CHECK: %[[R:.*]] = arith.subi %in, %in_0 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @sub(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.sub %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @intdiv(
// CHECK: %[[R:.*]] = arith.divsi %in, %in_0 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @intdiv(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @clz(
// CHECK: %[[R:.*]] = math.ctlz %in : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @clz(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.clz %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @bitwise_and(
// CHECK: %[[R:.*]] = arith.andi %in, %in_0 : i8
// CHECK-NEXT: linalg.yield %[[R]]
func.func @bitwise_and(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.bitwise_and %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @bitwise_or(
// CHECK: %[[R:.*]] = arith.ori %in, %in_0 : i16
// CHECK-NEXT: linalg.yield %[[R]]
func.func @bitwise_or(%a: tensor<2xi16>, %b: tensor<2xi16>) -> tensor<2xi16> {
  %r = tosa.bitwise_or %a, %b : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// CHECK-LABEL: @bitwise_xor(
// CHECK: %[[R:.*]] = arith.xori %in, %in_0 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @bitwise_xor(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.bitwise_xor %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @logical_and(
// CHECK: %[[R:.*]] = arith.andi %in, %in_0 : i1
// CHECK-NEXT: linalg.yield %[[R]]
func.func @logical_and(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r = tosa.logical_and %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @logical_or(
// CHECK: %[[R:.*]] = arith.ori %in, %in_0 : i1
// CHECK-NEXT: linalg.yield %[[R]]
func.func @logical_or(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r = tosa.logical_or %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @logical_xor(
// CHECK: %[[R:.*]] = arith.xori %in, %in_0 : i1
// CHECK-NEXT: linalg.yield %[[R]]
func.func @logical_xor(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r = tosa.logical_xor %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @logical_left_shift(
// CHECK: %[[R:.*]] = arith.shli %in, %in_0 : i8
// CHECK-NEXT: linalg.yield %[[R]]
func.func @logical_left_shift(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.logical_left_shift %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @logical_right_shift(
// CHECK: %[[R:.*]] = arith.shrui %in, %in_0 : i16
// CHECK-NEXT: linalg.yield %[[R]]
func.func @logical_right_shift(%a: tensor<2xi16>, %b: tensor<2xi16>) -> tensor<2xi16> {
  %r = tosa.logical_right_shift %a, %b : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// CHECK-LABEL: @maximum(
// CHECK: %[[R:.*]] = arith.maxsi %in, %in_0 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @maximum(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.maximum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @minimum(
// CHECK: %[[R:.*]] = arith.minsi %in, %in_0 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @minimum(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.minimum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @bitwise_not(
// CHECK: arith.xori %in, %c-1_i16
func.func @bitwise_not(%a: tensor<2xi16>) -> tensor<2xi16> {
  %r = tosa.bitwise_not %a : (tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// CHECK-LABEL: @logical_not(
// CHECK: arith.xori %in, %true
func.func @logical_not(%a: tensor<2xi1>) -> tensor<2xi1> {
  %r = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @equal(
// CHECK: arith.cmpi eq, %in, %in_0
func.func @equal(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %r = tosa.equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @greater(
// CHECK: arith.cmpi sgt, %in, %in_0
func.func @greater(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %r = tosa.greater %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @greater_equal(
// CHECK: arith.cmpi sge, %in, %in_0
func.func @greater_equal(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %r = tosa.greater_equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @shift_down(
// CHECK: arith.shrsi %in, %in_0
// CHECK-NEXT: linalg.yield
func.func @shift_down(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.arithmetic_right_shift %a, %b {round = false}
      : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// A shift by 0 must not lead to a shift by -1.
// CHECK-LABEL: @shift_rounding(
// CHECK: arith.shrsi
// CHECK-NOT: arith.subi
// CHECK: arith.shli %c1_i8, %in_0
// CHECK: arith.cmpi ne
// CHECK: arith.addi
func.func @shift_rounding(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.arithmetic_right_shift %a, %b {round = true}
      : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @clamp(
// CHECK: arith.maxsi %in, %c-5_i8
// CHECK: arith.minsi %{{.*}}, %c100_i8
func.func @clamp(%a: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.clamp %a {min_val = -5 : i8, max_val = 100 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @mul_widening(
// CHECK: %[[R:.*]] = arith.constant 300 : i32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @mul_widening() -> tensor<2xi32> {
  %a = "tosa.const"() <{values = dense<100> : tensor<2xi8>}> : () -> tensor<2xi8>
  %b = "tosa.const"() <{values = dense<3> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @mul_i16(
// CHECK: arith.extsi
// CHECK-NEXT: arith.extsi
// CHECK-NEXT: arith.muli {{.*}} : i32
func.func @mul_i16(%a: tensor<2xi16>, %b: tensor<2xi16>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi16>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @mul_wrapping(
// CHECK: arith.muli %in, %in_0 : i32
func.func @mul_wrapping(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @mul_shifted(
// CHECK: arith.mulsi_extended
// CHECK: arith.shrui %low, %c30_i32
// CHECK: arith.shli %high, %c1_i32
// CHECK-NOT: arith.select
func.func @mul_shifted(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @mul_run_time_shift(
// CHECK: %[[S:.*]] = tensor.extract %arg2
// CHECK: arith.mulsi_extended
// CHECK: %[[P:.*]] = arith.muli
// CHECK: %[[Z:.*]] = arith.cmpi eq, %[[S]], %c0_i8
// CHECK: arith.select %[[Z]], %[[P]]
func.func @mul_run_time_shift(%a: tensor<2xi32>, %b: tensor<2xi32>, %c: tensor<1xi8>) -> tensor<2xi32> {
  %r = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @negate_zero_points(
// CHECK: arith.subi %c-7_i32
// CHECK: arith.maxsi %{{.*}}, %c-128_i32
// CHECK: arith.minsi %{{.*}}, %c127_i32
func.func @negate_zero_points(%a: tensor<4xi8>) -> tensor<4xi8> {
  %b = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = "tosa.const"() <{values = dense<-10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.negate %a, %b, %c : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @negate_run_time(
// CHECK: tensor.extract %arg1
// CHECK: tensor.extract %arg2
// CHECK: arith.subi {{.*}} : i32
func.func @negate_run_time(%a: tensor<4xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<4xi8> {
  %r = tosa.negate %a, %b, %c : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @negate_i32(
// CHECK: arith.subi %c0_i32{{.*}}, %in
// CHECK-NEXT: linalg.yield
func.func @negate_i32(%a: tensor<2xi32>) -> tensor<2xi32> {
  %b = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.negate %a, %b, %c : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @table_i8(
// CHECK: arith.addi %{{.*}}, %c128_i32
// CHECK: tensor.extract %arg1
func.func @table_i8(%a: tensor<4xi8>, %b: tensor<256xi8>) -> tensor<4xi8> {
  %r = tosa.table %a, %b : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @table_i16(
// CHECK: arith.addi %{{.*}}, %c32768_i32
// CHECK: tensor.extract %arg1
// CHECK: tensor.extract %arg1
// CHECK: arith.andi %{{.*}}, %c127_i32
// CHECK: arith.muli
func.func @table_i16(%a: tensor<2xi16>, %b: tensor<513xi16>) -> tensor<2xi32> {
  %r = tosa.table %a, %b : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
