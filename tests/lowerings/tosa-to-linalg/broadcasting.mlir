// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK-LABEL: @rank_zero(
// CHECK: iterator_types = []
// CHECK-SAME: ins(%arg0, %arg1
func.func @rank_zero(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = tosa.add %a, %b : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @rank_six(
// CHECK: ins(%arg0, %arg1
// CHECK-SAME: outs(%{{.*}} : tensor<2x2x2x2x2x1xf32>)
func.func @rank_six(%a: tensor<2x1x2x1x2x1xf32>, %b: tensor<1x2x1x2x1x1xf32>) -> tensor<2x2x2x2x2x1xf32> {
  %r = tosa.sub %a, %b
      : (tensor<2x1x2x1x2x1xf32>, tensor<1x2x1x2x1x1xf32>) -> tensor<2x2x2x2x2x1xf32>
  return %r : tensor<2x2x2x2x2x1xf32>
}

// Either size may turn out to be 1.
// CHECK-LABEL: @both_dynamic(
// CHECK: %[[SIZE:.*]] = arith.maxui
// CHECK: tensor.empty(%[[SIZE]])
// CHECK: %[[I:.*]] = arith.minui
// CHECK: tensor.extract %arg0[%[[I]]]
// CHECK: %[[J:.*]] = arith.minui
// CHECK: tensor.extract %arg1[%[[J]]]
func.func @both_dynamic(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @dynamic_against_static(
// CHECK: tensor.empty() : tensor<2x3xf32>
// CHECK: arith.minui
// CHECK: arith.minui
// CHECK: tensor.cast {{.*}} to tensor<?x?xf32>
func.func @dynamic_against_static(%a: tensor<?x3xf32>, %b: tensor<2x?xf32>) -> tensor<?x?xf32> {
  %r = tosa.add %a, %b : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// Here each size of the result has one source.
// CHECK-LABEL: @dynamic_against_unit(
// CHECK: ins(%arg0, %arg1
// CHECK-NOT: tensor.extract
func.func @dynamic_against_unit(%a: tensor<?x1xf32>, %b: tensor<1x?xf32>) -> tensor<?x?xf32> {
  %r = tosa.add %a, %b : (tensor<?x1xf32>, tensor<1x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @static_result(
// CHECK: tensor.empty() : tensor<3xf32>
// CHECK-NOT: tensor.cast
func.func @static_result(%a: tensor<?xf32>) -> tensor<3xf32> {
  %r = tosa.abs %a : (tensor<?xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @splat(
// CHECK-NOT: dense
// CHECK: ins(%arg0 :
// CHECK: arith.constant 2.0
func.func @splat(%a: tensor<3xf32>) -> tensor<3xf32> {
  %b = "tosa.const"() <{values = dense<2.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %r = tosa.add %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @select(
// CHECK: ins(%arg0, %arg1 :
// CHECK: %[[C:.*]] = tensor.extract %arg2
// CHECK: arith.select %in, %in_{{.*}}, %[[C]] : f16
func.func @select(%a: tensor<2x1xi1>, %b: tensor<1x3xf16>, %c: tensor<?x3xf16>) -> tensor<2x3xf16> {
  %r = tosa.select %a, %b, %c
      : (tensor<2x1xi1>, tensor<1x3xf16>, tensor<?x3xf16>) -> tensor<2x3xf16>
  return %r : tensor<2x3xf16>
}

// CHECK-LABEL: @unranked_between(
// CHECK: math.absf
// CHECK: math.floor
// CHECK: return {{.*}} : tensor<3xf32>
func.func @unranked_between(%a: tensor<3xf32>) -> tensor<3xf32> {
  %b = tosa.abs %a {exporter.name = "layer"} : (tensor<3xf32>) -> tensor<*xf32>
  %r = tosa.floor %b : (tensor<*xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
