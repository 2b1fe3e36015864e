// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa. --implicit-check-not=i64 --implicit-check-not=f64
// RUN: lockstep check %s

// CHECK-LABEL: @i32_to_i1(
// CHECK: arith.cmpi ne, %in, %c0_i32
func.func @i32_to_i1(%a: tensor<8xi32>) -> tensor<8xi1> {
  %r = tosa.cast %a : (tensor<8xi32>) -> tensor<8xi1>
  return %r : tensor<8xi1>
}

// CHECK-LABEL: @i1_to_i8(
// CHECK: arith.extui %in : i1 to i8
func.func @i1_to_i8(%a: tensor<8xi1>) -> tensor<8xi8> {
  %r = tosa.cast %a : (tensor<8xi1>) -> tensor<8xi8>
  return %r : tensor<8xi8>
}

// CHECK-LABEL: @i8_to_i32(
// CHECK: arith.extsi
func.func @i8_to_i32(%a: tensor<8xi8>) -> tensor<8xi32> {
  %r = tosa.cast %a : (tensor<8xi8>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: @i32_to_i16(
// CHECK-NOT: arith.minsi
// CHECK: arith.trunci
func.func @i32_to_i16(%a: tensor<8xi32>) -> tensor<8xi16> {
  %r = tosa.cast %a : (tensor<8xi32>) -> tensor<8xi16>
  return %r : tensor<8xi16>
}

// CHECK-LABEL: @f32_to_i8(
// CHECK: arith.constant -1.28
// CHECK: arith.maxnumf
// CHECK: arith.constant 1.27
// CHECK: arith.minnumf
// CHECK: arith.fptosi {{.*}} to i32
// CHECK: arith.trunci
func.func @f32_to_i8(%a: tensor<8xf32>) -> tensor<8xi8> {
  %r = tosa.cast %a : (tensor<8xf32>) -> tensor<8xi8>
  return %r : tensor<8xi8>
}

// CHECK-LABEL: @f32_to_i32(
// CHECK: math.roundeven
// CHECK: arith.fptosi
// CHECK: arith.cmpf oge
// CHECK: arith.select %{{.*}}, %c2147483647_i32
func.func @f32_to_i32(%a: tensor<8xf32>) -> tensor<8xi32> {
  %r = tosa.cast %a : (tensor<8xf32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: @f16_to_i16(
// CHECK: arith.extf
// CHECK: math.roundeven
// CHECK: arith.constant 3.2767
func.func @f16_to_i16(%a: tensor<8xf16>) -> tensor<8xi16> {
  %r = tosa.cast %a : (tensor<8xf16>) -> tensor<8xi16>
  return %r : tensor<8xi16>
}

// CHECK-LABEL: @i16_to_f32(
// CHECK: arith.sitofp %in : i16 to f32
func.func @i16_to_f32(%a: tensor<8xi16>) -> tensor<8xf32> {
  %r = tosa.cast %a : (tensor<8xi16>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @i32_to_f16(
// CHECK: arith.sitofp
// CHECK-NEXT: arith.truncf
func.func @i32_to_f16(%a: tensor<8xi32>) -> tensor<8xf16> {
  %r = tosa.cast %a : (tensor<8xi32>) -> tensor<8xf16>
  return %r : tensor<8xf16>
}

// CHECK-LABEL: @i32_to_bf16(
// CHECK: arith.andi %{{.*}}, %c-256_i32
// CHECK: arith.select
// CHECK-NEXT: arith.sitofp
// CHECK-NEXT: arith.truncf
func.func @i32_to_bf16(%a: tensor<8xi32>) -> tensor<8xbf16> {
  %r = tosa.cast %a : (tensor<8xi32>) -> tensor<8xbf16>
  return %r : tensor<8xbf16>
}

// CHECK-LABEL: @f32_to_bf16(
// CHECK: arith.truncf %in : f32 to bf16
func.func @f32_to_bf16(%a: tensor<8xf32>) -> tensor<8xbf16> {
  %r = tosa.cast %a : (tensor<8xf32>) -> tensor<8xbf16>
  return %r : tensor<8xbf16>
}

// CHECK-LABEL: @f8E4M3FN_to_f32(
// CHECK: arith.bitcast %in : f8E4M3FN to i8
// CHECK: arith.shli %{{.*}}, %c20_i32
// CHECK: arith.cmpi ult, %{{.*}}, %c127_i32
func.func @f8E4M3FN_to_f32(%a: tensor<8xf8E4M3FN>) -> tensor<8xf32> {
  %r = tosa.cast %a : (tensor<8xf8E4M3FN>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @f8E5M2_to_f16(
// CHECK: arith.bitcast %in : f8E5M2 to i8
// CHECK: arith.shli %{{.*}}, %c21_i32
// CHECK: arith.cmpi ult, %{{.*}}, %c124_i32
// CHECK: arith.truncf {{.*}} to f16
func.func @f8E5M2_to_f16(%a: tensor<8xf8E5M2>) -> tensor<8xf16> {
  %r = tosa.cast %a : (tensor<8xf8E5M2>) -> tensor<8xf16>
  return %r : tensor<8xf16>
}

// CHECK-LABEL: @f32_to_f8E4M3FN(
// CHECK: arith.minui %{{.*}}, %c127_i32
// CHECK-NOT: arith.truncf
// CHECK: arith.bitcast {{.*}} i8 to f8E4M3FN
func.func @f32_to_f8E4M3FN(%a: tensor<8xf32>) -> tensor<8xf8E4M3FN> {
  %r = tosa.cast %a : (tensor<8xf32>) -> tensor<8xf8E4M3FN>
  return %r : tensor<8xf8E4M3FN>
}

// CHECK-LABEL: @bf16_to_f8E5M2(
// CHECK: arith.minui %{{.*}}, %c124_i32
// CHECK-NOT: arith.truncf
// CHECK: arith.bitcast {{.*}} i8 to f8E5M2
func.func @bf16_to_f8E5M2(%a: tensor<8xbf16>) -> tensor<8xf8E5M2> {
  %r = tosa.cast %a : (tensor<8xbf16>) -> tensor<8xf8E5M2>
  return %r : tensor<8xf8E5M2>
}
