// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @all(
// CHECK: linalg.fill ins(%true
// CHECK: linalg.reduce
// CHECK-SAME: dimensions = [0]
// CHECK: tensor.expand_shape
func.func @all(%a: tensor<2x3xi1>) -> tensor<1x3xi1> {
  %r = tosa.reduce_all %a {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  return %r : tensor<1x3xi1>
}

// CHECK-LABEL: @any(
// CHECK: linalg.fill ins(%false
// CHECK: arith.ori
func.func @any(%a: tensor<3xi1>) -> tensor<1xi1> {
  %r = tosa.reduce_any %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  return %r : tensor<1xi1>
}

// CHECK-LABEL: @sum(
// CHECK: linalg.fill ins(%c0_i32
// CHECK: dimensions = [1]
// CHECK: tensor.expand_shape {{.*}} into tensor<?x1x?xi32>
func.func @sum(%a: tensor<?x2x?xi32>) -> tensor<?x1x?xi32> {
  %r = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<?x2x?xi32>) -> tensor<?x1x?xi32>
  return %r : tensor<?x1x?xi32>
}

// CHECK-LABEL: @sum_bf16(
// CHECK: arith.addf {{.*}} : f32
// CHECK: arith.truncf
func.func @sum_bf16(%a: tensor<2x5xbf16>) -> tensor<2x1xbf16> {
  %r = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x5xbf16>) -> tensor<2x1xbf16>
  return %r : tensor<2x1xbf16>
}

// CHECK-LABEL: @product(
// CHECK: arith.constant 1.0
// CHECK: arith.mulf
func.func @product(%a: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %r = tosa.reduce_product %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// CHECK-LABEL: @max(
// CHECK: arith.constant 0xFF800000
// CHECK: arith.maximumf
func.func @max(%a: tensor<2xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_max %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK-LABEL: @min(
// CHECK: linalg.fill ins(%c127_i8
// CHECK: arith.minsi
func.func @min(%a: tensor<2x3xi8>) -> tensor<2x1xi8> {
  %r = tosa.reduce_min %a {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x1xi8>
  return %r : tensor<2x1xi8>
}

// CHECK-LABEL: @min_ignoring_nan(
// CHECK: arith.constant 0x7FC00000
// CHECK: arith.cmpf olt
func.func @min_ignoring_nan(%a: tensor<2x2xf16>) -> tensor<1x2xf16> {
  %r = tosa.reduce_min %a {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x2xf16>) -> tensor<1x2xf16>
  return %r : tensor<1x2xf16>
}

// CHECK-LABEL: @argmax(
// CHECK: linalg.fill ins(%c-128_i8
// CHECK: ["parallel", "reduction"]
// CHECK: arith.cmpi sgt
// CHECK: linalg.index 1
func.func @argmax(%a: tensor<2x4xi8>) -> tensor<2xi32> {
  %r = tosa.argmax %a {axis = 1 : i32} : (tensor<2x4xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @argmax_first_nan(
// CHECK: arith.constant 0xFF800000
// CHECK: arith.cmpf ugt, %in, %[[BEST:.*]] :
// CHECK: arith.cmpf ord, %[[BEST]], %[[BEST]]
func.func @argmax_first_nan(%a: tensor<4xf32>) -> tensor<i32> {
  %r = tosa.argmax %a {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @argmax_ignoring_nan(
// CHECK: arith.constant 0x7FC00000
// CHECK: arith.cmpf ugt, %[[X:.*]], %{{.*}} : f32
// CHECK: arith.cmpf ord, %[[X]], %[[X]]
func.func @argmax_ignoring_nan(%a: tensor<?x2xf8E4M3FN>) -> tensor<2xi32> {
  %r = tosa.argmax %a {axis = 0 : i32, nan_mode = IGNORE} : (tensor<?x2xf8E4M3FN>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
