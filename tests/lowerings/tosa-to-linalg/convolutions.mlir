// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @conv2d(
// CHECK: tensor.extract %arg2
// CHECK: tensor.pad %arg0 low[0, 1, 0, 0] high[0, 0, 1, 0]
// CHECK: linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]>
func.func @conv2d(%a: tensor<1x4x5x2xf32>, %b: tensor<3x3x2x2xf32>, %c: tensor<3xf32>) -> tensor<1x2x4x3xf32> {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>,
      dilation = array<i64: 1, 2>, acc_type = f32}
      : (tensor<1x4x5x2xf32>, tensor<3x3x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4x3xf32>
  return %r : tensor<1x2x4x3xf32>
}

// The padding holds the zero point.
// CHECK-LABEL: @conv2d_zero_points(
// CHECK: %[[ZP:.*]] = tensor.extract %arg3
// CHECK: tensor.yield %[[ZP]]
// CHECK: linalg.conv_2d_nhwc_fhwc_q
func.func @conv2d_zero_points(%a: tensor<1x3x3x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<1xi32>, %d: tensor<1xi8>) -> tensor<1x4x3x2xi32> {
  %e = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 1, 1, 1, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>, acc_type = i32}
      : (tensor<1x3x3x2xi8>, tensor<2x2x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x3x2xi32>
  return %r : tensor<1x4x3x2xi32>
}

// CHECK-LABEL: @conv2d_i4(
// CHECK: linalg.conv_2d_nhwc_fhwc {
// CHECK-SAME: tensor<1x1x1x2xi4>
func.func @conv2d_i4(%a: tensor<1x2x2x2xi8>, %c: tensor<1xi32>) -> tensor<1x2x2x1xi32> {
  %b = "tosa.const"() <{values = dense<[[[[-7, 3]]]]> : tensor<1x1x1x2xi4>}> : () -> tensor<1x1x1x2xi4>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %r = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>, acc_type = i32}
      : (tensor<1x2x2x2xi8>, tensor<1x1x1x2xi4>, tensor<1xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// CHECK-LABEL: @conv2d_i48(
// CHECK: arith.minui
// CHECK: linalg.conv_2d_nhwc_fhwc {
// CHECK-SAME: -> tensor<?x?x2x2xi48>
func.func @conv2d_i48(%a: tensor<?x?x3x2xi16>, %b: tensor<2x1x2x2xi8>, %c: tensor<?xi48>) -> tensor<?x?x2x2xi48> {
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>, acc_type = i48}
      : (tensor<?x?x3x2xi16>, tensor<2x1x2x2xi8>, tensor<?xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<?x?x2x2xi48>
  return %r : tensor<?x?x2x2xi48>
}

// CHECK-LABEL: @conv2d_fp8(
// CHECK: linalg.conv_2d_nhwc_fhwc
// CHECK-SAME: tensor<1x3x2x2xf32>, tensor<1x2x2x2xf32>
// CHECK: arith.truncf
func.func @conv2d_fp8(%a: tensor<1x2x2x2xf8E5M2>, %b: tensor<1x2x2x2xf8E5M2>, %c: tensor<1xf16>) -> tensor<1x2x1x1xf16> {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf8E5M2>}> : () -> tensor<1xf8E5M2>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf8E5M2>}> : () -> tensor<1xf8E5M2>
  %r = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>, acc_type = f16}
      : (tensor<1x2x2x2xf8E5M2>, tensor<1x2x2x2xf8E5M2>, tensor<1xf16>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x2x1x1xf16>
  return %r : tensor<1x2x1x1xf16>
}

// CHECK-LABEL: @conv3d(
// CHECK: permutation = [1, 2, 3, 4, 0]
// CHECK: linalg.conv_3d_ndhwc_dhwcf_q
func.func @conv3d(%a: tensor<1x2x3x3x2xi8>, %b: tensor<2x2x2x1x2xi8>, %c: tensor<2xi32>) -> tensor<1x2x2x2x2xi32> {
  %d = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.conv3d %a, %b, %c, %d, %e {pad = array<i64: 0, 1, 0, 0, 0, 0>, stride = array<i64: 1, 1, 2>,
      dilation = array<i64: 1, 1, 1>, acc_type = i32}
      : (tensor<1x2x3x3x2xi8>, tensor<2x2x2x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// CHECK-LABEL: @depthwise(
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm {
// CHECK-SAME: -> tensor<1x2x2x2x3xf32>
// CHECK: tensor.collapse_shape
// CHECK: arith.truncf
func.func @depthwise(%a: tensor<1x3x3x2xf16>, %b: tensor<2x2x2x3xf16>, %c: tensor<6xf16>) -> tensor<1x2x2x6xf16> {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r = tosa.depthwise_conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x3x3x2xf16>, tensor<2x2x2x3xf16>, tensor<6xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x6xf16>
  return %r : tensor<1x2x2x6xf16>
}

// CHECK-LABEL: @depthwise_zero_points(
// CHECK: tensor.yield %c-128_i8
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm_q
func.func @depthwise_zero_points(%a: tensor<?x3x3x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<4xi32>) -> tensor<?x2x2x4xi32> {
  %d = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.depthwise_conv2d %a, %b, %c, %d, %e {pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 2>,
      dilation = array<i64: 1, 1>, acc_type = i32}
      : (tensor<?x3x3x2xi8>, tensor<2x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x2x4xi32>
  return %r : tensor<?x2x2x4xi32>
}

// CHECK-LABEL: @transpose_conv2d(
// CHECK: "parallel", "reduction", "reduction", "reduction"]
// CHECK: arith.divui %{{.*}}, %c2
// CHECK: arith.minui
// CHECK: arith.divui %{{.*}}, %c3
// CHECK: tensor.extract %arg0
// CHECK: arith.select
func.func @transpose_conv2d(%a: tensor<1x2x3x2xi8>, %b: tensor<2x3x2x2xi8>, %c: tensor<2xi32>, %e: tensor<1xi8>) -> tensor<1x5x9x2xi32> {
  %d = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.transpose_conv2d %a, %b, %c, %d, %e {out_pad = array<i64: -1, 1, 2, -1>, stride = array<i64: 2, 3>,
      acc_type = i32}
      : (tensor<1x2x3x2xi8>, tensor<2x3x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x9x2xi32>
  return %r : tensor<1x5x9x2xi32>
}

// CHECK-LABEL: @transpose_conv2d_dynamic(
// CHECK: tensor.dim %arg0
// CHECK: arith.addf {{.*}} : f32
// CHECK: arith.truncf
func.func @transpose_conv2d_dynamic(%a: tensor<1x?x2x1xbf16>, %b: tensor<1x2x2x1xbf16>, %c: tensor<1xbf16>) -> tensor<1x?x3x1xbf16> {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %r = tosa.transpose_conv2d %a, %b, %c, %d, %e {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>,
      acc_type = f32}
      : (tensor<1x?x2x1xbf16>, tensor<1x2x2x1xbf16>, tensor<1xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x?x3x1xbf16>
  return %r : tensor<1x?x3x1xbf16>
}

// CHECK-LABEL: @matmul(
// CHECK: linalg.batch_matmul ins(%arg0, %arg1
// CHECK-SAME: -> tensor<?x2x?xf32>
func.func @matmul(%a: tensor<?x2x3xf16>, %b: tensor<?x3x?xf16>) -> tensor<?x2x?xf32> {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r = tosa.matmul %a, %b, %c, %d
      : (tensor<?x2x3xf16>, tensor<?x3x?xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<?x2x?xf32>
  return %r : tensor<?x2x?xf32>
}

// CHECK-LABEL: @matmul_zero_points(
// CHECK: linalg.quantized_batch_matmul ins(%arg0, %arg1
func.func @matmul_zero_points(%a: tensor<1x2x3xi8>, %b: tensor<1x3x2xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) -> tensor<1x2x2xi32> {
  %r = tosa.matmul %a, %b, %c, %d
      : (tensor<1x2x3xi8>, tensor<1x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// CHECK-LABEL: @matmul_i48(
// CHECK: linalg.batch_matmul
// CHECK-SAME: -> tensor<1x2x2xi48>
func.func @matmul_i48(%a: tensor<1x2x3xi16>, %b: tensor<1x3x2xi16>) -> tensor<1x2x2xi48> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r = tosa.matmul %a, %b, %c, %d
      : (tensor<1x2x3xi16>, tensor<1x3x2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x2x2xi48>
  return %r : tensor<1x2x2xi48>
}
