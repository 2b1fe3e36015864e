// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa. --implicit-check-not=i64 --implicit-check-not=f64
// RUN: lockstep check %s

// CHECK-LABEL: @abs(
// CHECK: %[[R:.*]] = math.absf %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @abs(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @add(
// CHECK: %[[R:.*]] = arith.addf %in, %in_0 : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @add(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.add %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @sub(
// CHECK: %[[R:.*]] = arith.subf %in, %in_0 : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @sub(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.sub %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @ceil(
// CHECK: %[[R:.*]] = math.ceil %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @ceil(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.ceil %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @floor(
// CHECK: %[[R:.*]] = math.floor %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @floor(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.floor %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @cos(
// CHECK: %[[R:.*]] = math.cos %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @cos(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.cos %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @sin(
// CHECK: %[[R:.*]] = math.sin %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @sin(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.sin %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @exp(
// CHECK: %[[R:.*]] = math.exp %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @exp(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.exp %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @log(
// CHECK: %[[R:.*]] = math.log %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @log(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.log %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @rsqrt(
// CHECK: %[[R:.*]] = math.rsqrt %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @rsqrt(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.rsqrt %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @tanh(
// CHECK: %[[R:.*]] = math.tanh %in : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @tanh(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.tanh %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @maximum(
// CHECK: %[[R:.*]] = arith.maximumf %in, %in_0 : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @maximum(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.maximum %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @minimum(
// CHECK: %[[R:.*]] = arith.minimumf %in, %in_0 : f32
// CHECK-NEXT: linalg.yield %[[R]]
func.func @minimum(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.minimum %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @equal(
// CHECK: arith.cmpf oeq, %in, %in_0
func.func @equal(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = tosa.equal %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @greater(
// CHECK: arith.cmpf ogt, %in, %in_0
func.func @greater(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = tosa.greater %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @greater_equal(
// CHECK: arith.cmpf oge, %in, %in_0
func.func @greater_equal(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = tosa.greater_equal %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @mul(
// CHECK-NOT: arith.constant
// CHECK: arith.mulf %in, %in_0
func.func @mul(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @negate(
// CHECK: arith.negf %in
func.func @negate(%a: tensor<4xf32>) -> tensor<4xf32> {
  %b = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.negate %a, %b, %c : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @reciprocal(
// CHECK: %[[ONE:.*]] = arith.constant 1.0
// CHECK: arith.divf %[[ONE]], %in
func.func @reciprocal(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.reciprocal %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @exp_f16(
// CHECK: arith.extf
// CHECK-NEXT: math.exp {{.*}} : f32
// CHECK-NEXT: arith.truncf
func.func @exp_f16(%a: tensor<4xf16>) -> tensor<4xf16> {
  %r = tosa.exp %a : (tensor<4xf16>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @maximum_ignoring_nan(
// CHECK: arith.cmpf ogt
// CHECK-NEXT: arith.cmpf uno
// CHECK-NEXT: arith.ori
// CHECK-NEXT: arith.select
func.func @maximum_ignoring_nan(%a: tensor<4xbf16>, %b: tensor<4xbf16>) -> tensor<4xbf16> {
  %r = tosa.maximum %a, %b {nan_mode = IGNORE} : (tensor<4xbf16>, tensor<4xbf16>) -> tensor<4xbf16>
  return %r : tensor<4xbf16>
}

// CHECK-LABEL: @clamp(
// CHECK: arith.maximumf
// CHECK: arith.minimumf
func.func @clamp(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.clamp %a {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// NaN becomes the lower bound.
// CHECK-LABEL: @clamp_ignoring_nan(
// CHECK: %[[MIN:.*]] = arith.constant -1.0
// CHECK: arith.select %{{.*}}, %{{.*}}, %[[MIN]]
// CHECK: arith.minimumf
func.func @clamp_ignoring_nan(%a: tensor<4xf16>) -> tensor<4xf16> {
  %r = tosa.clamp %a {min_val = -1.0 : f16, max_val = 1.0 : f16, nan_mode = IGNORE}
      : (tensor<4xf16>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @erf(
// CHECK-NOT: math.erf
// CHECK: math.exp
// CHECK: math.copysign %{{.*}}, %in
// CHECK: arith.select
func.func @erf(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.erf %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @pow(
// CHECK: math.log %in
// CHECK-NEXT: arith.mulf %in_0
// CHECK-NEXT: math.exp
func.func @pow(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.pow %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @sigmoid(
// CHECK: arith.negf
// CHECK: math.exp
// CHECK: arith.divf
// CHECK: arith.cmpf olt
// CHECK: arith.select
func.func @sigmoid(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.sigmoid %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
