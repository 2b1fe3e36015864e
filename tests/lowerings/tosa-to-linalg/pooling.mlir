// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @max_i8(
// CHECK: tensor.yield %c-128_i8
// CHECK: linalg.pooling_nhwc_max
func.func @max_i8(%a: tensor<1x3x3x2xi8>) -> tensor<1x2x3x2xi8> {
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 1>,
      pad = array<i64: 1, 0, 0, 1>}
      : (tensor<1x3x3x2xi8>) -> tensor<1x2x3x2xi8>
  return %r : tensor<1x2x3x2xi8>
}

// CHECK-LABEL: @max_bf16(
// CHECK: arith.constant 0xFF80 : bf16
// CHECK: arith.constant 0xFF800000 : f32
// CHECK: linalg.pooling_nhwc_max
func.func @max_bf16(%a: tensor<?x?x2x1xbf16>) -> tensor<?x?x1x1xbf16> {
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>,
      pad = array<i64: 1, 0, 0, 0>}
      : (tensor<?x?x2x1xbf16>) -> tensor<?x?x1x1xbf16>
  return %r : tensor<?x?x1x1xbf16>
}

// CHECK-LABEL: @max_ignoring_nan(
// CHECK: %[[NAN:.*]] = arith.constant 0x7FC00000
// CHECK: tensor.yield %[[NAN]]
// CHECK: arith.cmpf ogt
func.func @max_ignoring_nan(%a: tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32> {
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>,
      pad = array<i64: 1, 0, 0, 0>, nan_mode = IGNORE}
      : (tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}

// This format has no infinity to pad with.
// CHECK-LABEL: @max_fp8(
// CHECK: arith.constant -4.48{{.*}} : f8E4M3FN
// CHECK: arith.maximumf {{.*}} : f32
func.func @max_fp8(%a: tensor<1x2x2x1xf8E4M3FN>) -> tensor<1x2x1x1xf8E4M3FN> {
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>,
      pad = array<i64: 1, 0, 0, 0>}
      : (tensor<1x2x2x1xf8E4M3FN>) -> tensor<1x2x1x1xf8E4M3FN>
  return %r : tensor<1x2x1x1xf8E4M3FN>
}

// CHECK-LABEL: @average_i16(
// CHECK: linalg.pooling_nhwc_sum
// CHECK: arith.mulsi_extended %in, %c1908874355_i32
func.func @average_i16(%a: tensor<1x3x3x1xi16>) -> tensor<1x1x1x1xi16> {
  %b = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>,
      pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
      : (tensor<1x3x3x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x1x1xi16>
  return %r : tensor<1x1x1x1xi16>
}

// A window has 6, 4 or 2 taps inside the input.
// CHECK-LABEL: @average_padded(
// CHECK: dense<{{\[}}[1431655766], [1073741825], [1073741825]]>
// CHECK: dense<{{\[}}[33], [32], [31]]>
// CHECK: arith.mulsi_extended
func.func @average_padded(%a: tensor<1x?x3x1xi8>, %b: tensor<1xi8>) -> tensor<1x?x2x1xi8> {
  %c = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 3, 2>, stride = array<i64: 1, 1>,
      pad = array<i64: 1, 1, 0, 0>, acc_type = i32}
      : (tensor<1x?x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x2x1xi8>
  return %r : tensor<1x?x2x1xi8>
}

// CHECK-LABEL: @average_f32(
// CHECK: %[[W:.*]] = arith.constant 2.5{{0*}}e-01
// CHECK: arith.mulf %in, %[[W]]
// CHECK: arith.sitofp
// CHECK: arith.divf
func.func @average_f32(%a: tensor<1x3x3x1xf32>) -> tensor<1x3x2x1xf32> {
  %b = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 2, 2>, stride = array<i64: 1, 2>,
      pad = array<i64: 1, 0, 0, 1>, acc_type = f32}
      : (tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  return %r : tensor<1x3x2x1xf32>
}
