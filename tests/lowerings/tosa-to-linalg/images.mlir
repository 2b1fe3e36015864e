// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @nearest(
// CHECK: arith.cmpi uge, %{{.*}}, %c2
// CHECK: arith.cmpi uge, %{{.*}}, %c1
// CHECK: tensor.extract %arg0
// CHECK-NEXT: linalg.yield
func.func @nearest(%a: tensor<1x2x3x1xi8>) -> tensor<1x6x6x1xi8> {
  %b = tosa.const_shape {values = dense<[3, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %a, %b, %c, %d {mode = NEAREST_NEIGHBOR}
      : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x1xi8>
  return %r : tensor<1x6x6x1xi8>
}

// CHECK-LABEL: @bilinear_left_of_image(
// CHECK: %[[P:.*]] = arith.addi %{{.*}}, %c3
// CHECK: arith.divui %[[P]], %c4
// CHECK: arith.remui %[[P]], %c4
// CHECK: arith.subi %c4_i32
func.func @bilinear_left_of_image(%a: tensor<1x1x3x1xi8>) -> tensor<1x1x6x1xi32> {
  %b = tosa.const_shape {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %a, %b, %c, %d {mode = BILINEAR}
      : (tensor<1x1x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x6x1xi32>
  return %r : tensor<1x1x6x1xi32>
}

// CHECK-LABEL: @bilinear_single_pixel(
// CHECK: arith.extsi {{.*}} i16 to i48
// CHECK: arith.muli {{.*}} : i48
func.func @bilinear_single_pixel(%a: tensor<1x1x1x2xi16>) -> tensor<1x1x1x2xi48> {
  %b = tosa.const_shape {values = dense<[3, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %a, %b, %c, %d {mode = BILINEAR}
      : (tensor<1x1x1x2xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x2xi48>
  return %r : tensor<1x1x1x2xi48>
}

// CHECK-LABEL: @bilinear_dynamic(
// CHECK: tensor.empty(%{{.*}}, %{{.*}}) : tensor<?x?x4x1xf16>
// CHECK: arith.divf {{.*}} : f32
// CHECK: arith.truncf
func.func @bilinear_dynamic(%a: tensor<?x?x2x1xf16>) -> tensor<?x?x4x1xf16> {
  %b = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %a, %b, %c, %d {mode = BILINEAR}
      : (tensor<?x?x2x1xf16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x4x1xf16>
  return %r : tensor<?x?x4x1xf16>
}

// CHECK-LABEL: @fft2d(
// CHECK: tensor.empty() : tensor<32xf32>
// CHECK: math.sin
// CHECK: arith.muli %{{.*}}, %c-4
// CHECK: arith.subf
func.func @fft2d(%a: tensor<1x2x4xf32>, %b: tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>) {
  %re, %im = tosa.fft2d %a, %b {inverse = false}
      : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %re, %im : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}

// CHECK-LABEL: @inverse_fft2d(
// CHECK: ins(%arg0, %arg1
// CHECK: arith.muli %{{.*}}, %c4
func.func @inverse_fft2d(%a: tensor<?x4x2xf32>, %b: tensor<?x4x2xf32>) -> (tensor<?x4x2xf32>, tensor<?x4x2xf32>) {
  %re, %im = tosa.fft2d %a, %b {inverse = true, local_bound = true}
      : (tensor<?x4x2xf32>, tensor<?x4x2xf32>) -> (tensor<?x4x2xf32>, tensor<?x4x2xf32>)
  return %re, %im : tensor<?x4x2xf32>, tensor<?x4x2xf32>
}

// CHECK-LABEL: @rfft2d(
// CHECK: ins(%arg0 :
// CHECK-SAME: tensor<1x2x5xf32>, tensor<1x2x5xf32>
// CHECK-NOT: arith.subf
func.func @rfft2d(%a: tensor<1x2x8xf32>) -> (tensor<1x2x5xf32>, tensor<1x2x5xf32>) {
  %re, %im = tosa.rfft2d %a : (tensor<1x2x8xf32>) -> (tensor<1x2x5xf32>, tensor<1x2x5xf32>)
  return %re, %im : tensor<1x2x5xf32>, tensor<1x2x5xf32>
}
