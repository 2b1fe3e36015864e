// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// Up to a shift of 31, double rounding is single rounding.
// CHECK-LABEL: @small_shift(
// CHECK: arith.subi %{{.*}}, %c-3_i32
// CHECK: arith.mulsi_extended {{.*}} : i32
// CHECK-NOT: arith.cmpi
// CHECK: arith.addi %{{.*}}, %c5_i32
// CHECK: arith.maxsi %{{.*}}, %c-128_i32
func.func @small_shift(%a: tensor<4xi8>) -> tensor<4xi8> {
  %b = "tosa.const"() <{values = dense<1518500250> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @large_shift(
// CHECK: arith.mulsi_extended
// CHECK: arith.addi %low
// CHECK: arith.cmpi ult
// CHECK: arith.addi %high
// CHECK-NOT: arith.maxsi
func.func @large_shift(%a: tensor<4xi16>) -> tensor<4xi32> {
  %b = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (tensor<4xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @per_channel(
// CHECK: %[[C:.*]] = linalg.index 1
// CHECK: tensor.extract %{{.*}}[%[[C]]] : tensor<3xi32>
// CHECK: tensor.extract %{{.*}}[%[[C]]] : tensor<3xi8>
// CHECK-NOT: i64
func.func @per_channel(%a: tensor<2x3xi32>) -> tensor<2x3xi16> {
  %b = "tosa.const"() <{values = dense<[1073741824, 2000000000, 7]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %c = "tosa.const"() <{values = dense<[32, 45, 62]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true,
      input_unsigned = false, output_unsigned = false}
      : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<2x3xi16>
  return %r : tensor<2x3xi16>
}

// CHECK-LABEL: @unsigned_input(
// CHECK: arith.extui %in
// CHECK: %[[ZP:.*]] = tensor.extract %arg3
// CHECK-NEXT: arith.extui %[[ZP]]
func.func @unsigned_input(%a: tensor<4xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<4xi8> {
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = true, output_unsigned = false}
      : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @unsigned_output(
// CHECK: arith.addi %{{.*}}, %c32768_i32
// CHECK: arith.maxsi %{{.*}}, %c0_i32
// CHECK: arith.minsi %{{.*}}, %c65535_i32
func.func @unsigned_output(%a: tensor<4xi8>) -> tensor<4xi16> {
  %b = "tosa.const"() <{values = dense<16384> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c = "tosa.const"() <{values = dense<6> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = true}
      : (tensor<4xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<4xi16>
  return %r : tensor<4xi16>
}

// CHECK-LABEL: @wide_input(
// CHECK: arith.extsi %in : i48 to i64
// CHECK: arith.trunci {{.*}} i64 to i32
func.func @wide_input(%a: tensor<4xi48>) -> tensor<4xi32> {
  %b = "tosa.const"() <{values = dense<20000> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c = "tosa.const"() <{values = dense<40> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (tensor<4xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @inexact(
// CHECK: arith.shrsi %high, %c3_i32
func.func @inexact(%a: tensor<i16>) -> tensor<i8> {
  %b = "tosa.const"() <{values = dense<1234567890> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<36> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = INEXACT_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (tensor<i16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<i8>
  return %r : tensor<i8>
}

// CHECK-LABEL: @apply_scale_tensor(
// CHECK: linalg.generic
// CHECK: arith.mulsi_extended %in, %in_0
func.func @apply_scale_tensor(%a: tensor<2xi32>, %b: tensor<2xi32>, %c: tensor<2xi8>) -> tensor<2xi32> {
  %r = tosa.apply_scale %a, %b, %c {rounding_mode = SINGLE_ROUND}
      : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @apply_scale_scalar(
// CHECK-NOT: linalg
// CHECK: arith.mulsi_extended %arg0, %arg1 : i32
func.func @apply_scale_scalar(%a: i32, %b: i32, %c: i8) -> i32 {
  %r = tosa.apply_scale %a, %b, %c {rounding_mode = DOUBLE_ROUND}
      : (i32, i32, i8) -> i32
  return %r : i32
}

// CHECK-LABEL: @apply_scale_vector(
// CHECK-NOT: linalg
// CHECK: arith.mulsi_extended %arg0, %arg1 : vector<2xi32>
func.func @apply_scale_vector(%a: vector<2xi32>, %b: vector<2xi32>, %c: vector<2xi8>) -> vector<2xi32> {
  %r = tosa.apply_scale %a, %b, %c {rounding_mode = DOUBLE_ROUND}
      : (vector<2xi32>, vector<2xi32>, vector<2xi8>) -> vector<2xi32>
  return %r : vector<2xi32>
}
