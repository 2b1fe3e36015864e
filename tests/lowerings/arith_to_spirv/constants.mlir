// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: @odd_width(
// CHECK: spirv.Constant -5 : i32
func.func @odd_width() -> i13 {
  %r = arith.constant -5 : i13
  return %r : i13
}

// CHECK-LABEL: @index(
// CHECK: spirv.Constant -1 : i32
func.func @index() -> index {
  %r = arith.constant 4294967295 : index
  return %r : index
}

// CHECK-LABEL: @half(
// CHECK: spirv.Constant 0.333251953 : f32
func.func @half() -> f16 {
  %r = arith.constant 0.333251953 : f16
  return %r : f16
}

// CHECK-LABEL: @signalling_half(
// CHECK: spirv.Constant 0x7F802000 : f32
func.func @signalling_half() -> f16 {
  %r = arith.constant 0x7C01 : f16
  return %r : f16
}

// CHECK-LABEL: @vector(
// CHECK: spirv.Constant dense<[-1, 2]> : vector<2xi32>
func.func @vector() -> vector<2xi8> {
  %r = arith.constant dense<[-1, 2]> : vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL: @one_lane(
// CHECK: spirv.Constant 2.500000e+00 : f32
func.func @one_lane() -> vector<1xf32> {
  %r = arith.constant dense<2.5> : vector<1xf32>
  return %r : vector<1xf32>
}

// CHECK-LABEL: @tensor(
// CHECK: dense<[1, 2, 3, -4]> : tensor<4xi32> : !spirv.array<4 x i32>
func.func @tensor() -> tensor<2x2xi16> {
  %r = arith.constant dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>
  return %r : tensor<2x2xi16>
}

// CHECK-LABEL: @bool_tensor(
// CHECK: dense<[true, false]> : tensor<2xi1> : !spirv.array<2 x i1>
func.func @bool_tensor() -> tensor<2xi1> {
  %r = arith.constant dense<[true, false]> : tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @one_element(
// CHECK: %[[NINE:.+]] = spirv.Constant 9 : i32
// CHECK: spirv.CompositeConstruct %[[NINE]] : (i32) -> !spirv.array<1 x i32>
func.func @one_element() -> tensor<1xi32> {
  %r = arith.constant dense<9> : tensor<1xi32>
  return %r : tensor<1xi32>
}

// Without Int8, the byte is itself emulated.
// CHECK-LABEL: @byte_float(
// CHECK: spirv.Constant 64 : i32
func.func @byte_float() -> f8E5M2 {
  %r = arith.constant 2.0 : f8E5M2
  return %r : f8E5M2
}

// CHECK-LABEL: @folded_bitcast(
// CHECK: spirv.Constant 15360 : i32
func.func @folded_bitcast() -> i16 {
  %one = arith.constant 1.0 : f16
  %r = arith.bitcast %one : f16 to i16
  return %r : i16
}
