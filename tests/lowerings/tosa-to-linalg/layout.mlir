// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @concat(
// CHECK: tensor.insert_slice %arg0 into %{{.*}}[0, 0]
// CHECK: tensor.insert_slice %arg1 into %{{.*}}[0, 1]
// CHECK: tensor.insert_slice %arg2 into %{{.*}}[0, %{{.*}}]
func.func @concat(%a: tensor<2x1xi1>, %b: tensor<2x?xi1>, %c: tensor<?x2xi1>) -> tensor<2x?xi1> {
  %r = tosa.concat %a, %b, %c {axis = 1 : i32}
      : (tensor<2x1xi1>, tensor<2x?xi1>, tensor<?x2xi1>) -> tensor<2x?xi1>
  return %r : tensor<2x?xi1>
}

// CHECK-LABEL: @pad(
// CHECK: %[[V:.*]] = tensor.extract %arg1
// CHECK: tensor.pad %arg0 low[1, 0] high[2, 3]
// CHECK: tensor.yield %[[V]]
func.func @pad(%a: tensor<?x2xf8E5M2>, %c: tensor<1xf8E5M2>) -> tensor<?x5xf8E5M2> {
  %b = tosa.const_shape {values = dense<[1, 2, 0, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r = tosa.pad %a, %b, %c
      : (tensor<?x2xf8E5M2>, !tosa.shape<4>, tensor<1xf8E5M2>) -> tensor<?x5xf8E5M2>
  return %r : tensor<?x5xf8E5M2>
}

// CHECK-LABEL: @reshape(
// CHECK: tensor.collapse_shape {{.*}} into tensor<6xi16>
// CHECK: tensor.expand_shape {{.*}} into tensor<3x1x2xi16>
func.func @reshape(%a: tensor<2x3xi16>) -> tensor<3x1x2xi16> {
  %b = tosa.const_shape {values = dense<[3, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r = tosa.reshape %a, %b : (tensor<2x3xi16>, !tosa.shape<3>) -> tensor<3x1x2xi16>
  return %r : tensor<3x1x2xi16>
}

// CHECK-LABEL: @reshape_inferred(
// CHECK: %[[N:.*]] = arith.divui %{{.*}}, %c2
// CHECK: output_shape [2, %[[N]]]
func.func @reshape_inferred(%a: tensor<?x4xf32>) -> tensor<2x?xf32> {
  %b = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %a, %b : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// CHECK-LABEL: @reshape_to_scalar(
// CHECK: tensor.cast {{.*}} to tensor<1x1xi32>
// CHECK: tensor.collapse_shape %{{.*}} []
func.func @reshape_to_scalar(%a: tensor<?x1xi32>) -> tensor<i32> {
  %b = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %r = tosa.reshape %a, %b : (tensor<?x1xi32>, !tosa.shape<0>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @reshape_from_scalar(
// CHECK: tensor.expand_shape %arg0 []
func.func @reshape_from_scalar(%a: tensor<i32>) -> tensor<1x1xi32> {
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %a, %b : (tensor<i32>, !tosa.shape<2>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// CHECK-LABEL: @reverse(
// CHECK: %[[I:.*]] = linalg.index 1
// CHECK: %[[J:.*]] = arith.subi %{{.*}}, %[[I]]
// CHECK: tensor.extract %arg0[%{{.*}}, %[[J]]]
func.func @reverse(%a: tensor<2x?xbf16>) -> tensor<2x?xbf16> {
  %r = tosa.reverse %a {axis = 1 : i32} : (tensor<2x?xbf16>) -> tensor<2x?xbf16>
  return %r : tensor<2x?xbf16>
}

// CHECK-LABEL: @slice(
// CHECK: %[[J:.*]] = arith.addi %{{.*}}, %c2
// CHECK: tensor.extract %arg0[%{{.*}}, %[[J]]]
func.func @slice(%a: tensor<3x4xi8>) -> tensor<2x1xi8> {
  %b = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.slice %a, %b, %c : (tensor<3x4xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1xi8>
  return %r : tensor<2x1xi8>
}

// CHECK-LABEL: @tile(
// CHECK: arith.muli %[[N:.*]], %c3
// CHECK: arith.remui %{{.*}}, %[[N]]
func.func @tile(%a: tensor<2x?xi32>) -> tensor<2x?xi32> {
  %b = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.tile %a, %b : (tensor<2x?xi32>, !tosa.shape<2>) -> tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}

// CHECK-LABEL: @transpose(
// CHECK: linalg.transpose
// CHECK-SAME: permutation = [2, 0, 1]
func.func @transpose(%a: tensor<2x?x3xf32>) -> tensor<3x2x?xf32> {
  %r = tosa.transpose %a {perms = array<i32: 2, 0, 1>} : (tensor<2x?x3xf32>) -> tensor<3x2x?xf32>
  return %r : tensor<3x2x?xf32>
}

// CHECK-LABEL: @gather(
// CHECK: tensor.extract %arg1
// CHECK: %[[K:.*]] = arith.minui %{{.*}}, %c3
// CHECK: tensor.extract %arg0[%{{.*}}, %[[K]], %{{.*}}]
func.func @gather(%a: tensor<2x4x3xf32>, %b: tensor<2x1xi32>) -> tensor<2x1x3xf32> {
  %r = tosa.gather %a, %b : (tensor<2x4x3xf32>, tensor<2x1xi32>) -> tensor<2x1x3xf32>
  return %r : tensor<2x1x3xf32>
}

// CHECK-LABEL: @scatter(
// CHECK: linalg.copy ins(%arg0
// CHECK: scf.for
// CHECK: %[[K:.*]] = arith.minui %{{.*}}, %c3
// CHECK: tensor.insert %{{.*}}[%{{.*}}, %[[K]], %{{.*}}]
func.func @scatter(%a: tensor<1x4x2xi8>, %c: tensor<1x2x2xi8>) -> tensor<1x4x2xi8> {
  %b = "tosa.const"() <{values = dense<[[3, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r = tosa.scatter %a, %b, %c
      : (tensor<1x4x2xi8>, tensor<1x2xi32>, tensor<1x2x2xi8>) -> tensor<1x4x2xi8>
  return %r : tensor<1x4x2xi8>
}
