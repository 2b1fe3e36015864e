// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @cl_acos(
// CHECK: llvm.intr.acos(%arg0)
spirv.func @cl_acos(%a: f64) -> f64 "None" {
  %r = spirv.CL.acos %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_asin(
// CHECK: llvm.intr.asin(%arg0)
spirv.func @cl_asin(%a: f64) -> f64 "None" {
  %r = spirv.CL.asin %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_atan(
// CHECK: llvm.intr.atan(%arg0)
spirv.func @cl_atan(%a: f64) -> f64 "None" {
  %r = spirv.CL.atan %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_atan2(
// CHECK: llvm.intr.atan2(%arg0, %arg1)
spirv.func @cl_atan2(%a: f64, %b: f64) -> f64 "None" {
  %r = spirv.CL.atan2 %a, %b : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_ceil(
// CHECK: llvm.intr.ceil(%arg0)
spirv.func @cl_ceil(%a: f64) -> f64 "None" {
  %r = spirv.CL.ceil %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_cos(
// CHECK: llvm.intr.cos(%arg0)
spirv.func @cl_cos(%a: f64) -> f64 "None" {
  %r = spirv.CL.cos %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_cosh(
// CHECK: llvm.intr.cosh(%arg0)
spirv.func @cl_cosh(%a: f64) -> f64 "None" {
  %r = spirv.CL.cosh %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_exp(
// CHECK: llvm.intr.exp(%arg0)
spirv.func @cl_exp(%a: f64) -> f64 "None" {
  %r = spirv.CL.exp %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_fabs(
// CHECK: llvm.intr.fabs(%arg0)
spirv.func @cl_fabs(%a: f64) -> f64 "None" {
  %r = spirv.CL.fabs %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_floor(
// CHECK: llvm.intr.floor(%arg0)
spirv.func @cl_floor(%a: f64) -> f64 "None" {
  %r = spirv.CL.floor %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_fma(
// CHECK: llvm.intr.fma(%arg0, %arg1, %arg2)
spirv.func @cl_fma(%a: f64, %b: f64, %c: f64) -> f64 "None" {
  %r = spirv.CL.fma %a, %b, %c : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_log(
// CHECK: llvm.intr.log(%arg0)
spirv.func @cl_log(%a: f64) -> f64 "None" {
  %r = spirv.CL.log %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_pow(
// CHECK: llvm.intr.pow(%arg0, %arg1)
spirv.func @cl_pow(%a: f64, %b: f64) -> f64 "None" {
  %r = spirv.CL.pow %a, %b : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_rint(
// CHECK: llvm.intr.roundeven(%arg0)
spirv.func @cl_rint(%a: f64) -> f64 "None" {
  %r = spirv.CL.rint %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_round(
// CHECK: llvm.intr.round(%arg0)
spirv.func @cl_round(%a: f64) -> f64 "None" {
  %r = spirv.CL.round %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_sin(
// CHECK: llvm.intr.sin(%arg0)
spirv.func @cl_sin(%a: f64) -> f64 "None" {
  %r = spirv.CL.sin %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_sinh(
// CHECK: llvm.intr.sinh(%arg0)
spirv.func @cl_sinh(%a: f64) -> f64 "None" {
  %r = spirv.CL.sinh %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_sqrt(
// CHECK: llvm.intr.sqrt(%arg0)
spirv.func @cl_sqrt(%a: f64) -> f64 "None" {
  %r = spirv.CL.sqrt %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_tan(
// CHECK: llvm.intr.tan(%arg0)
spirv.func @cl_tan(%a: f64) -> f64 "None" {
  %r = spirv.CL.tan %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_tanh(
// CHECK: llvm.intr.tanh(%arg0)
spirv.func @cl_tanh(%a: f64) -> f64 "None" {
  %r = spirv.CL.tanh %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_s_max(
// CHECK: llvm.intr.smax(%arg0, %arg1)
spirv.func @cl_s_max(%a: i64, %b: i64) -> i64 "None" {
  %r = spirv.CL.s_max %a, %b : i64
  spirv.ReturnValue %r : i64
}

// CHECK-LABEL: llvm.func @cl_s_min(
// CHECK: llvm.intr.smin(%arg0, %arg1)
spirv.func @cl_s_min(%a: i64, %b: i64) -> i64 "None" {
  %r = spirv.CL.s_min %a, %b : i64
  spirv.ReturnValue %r : i64
}

// CHECK-LABEL: llvm.func @cl_u_max(
// CHECK: llvm.intr.umax(%arg0, %arg1)
spirv.func @cl_u_max(%a: i64, %b: i64) -> i64 "None" {
  %r = spirv.CL.u_max %a, %b : i64
  spirv.ReturnValue %r : i64
}

// CHECK-LABEL: llvm.func @cl_u_min(
// CHECK: llvm.intr.umin(%arg0, %arg1)
spirv.func @cl_u_min(%a: i64, %b: i64) -> i64 "None" {
  %r = spirv.CL.u_min %a, %b : i64
  spirv.ReturnValue %r : i64
}

// CHECK-LABEL: llvm.func @cl_acosh(
// CHECK: llvm.call @acosh(
spirv.func @cl_acosh(%a: f64) -> f64 "None" {
  %r = spirv.CL.acosh %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_asinh(
// CHECK: llvm.call @asinh(
spirv.func @cl_asinh(%a: f64) -> f64 "None" {
  %r = spirv.CL.asinh %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @cl_atanh(
// CHECK: llvm.call @atanhf(
spirv.func @cl_atanh(%a: f32) -> f32 "None" {
  %r = spirv.CL.atanh %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @cl_erf(
// CHECK-COUNT-2: llvm.call @erf(
spirv.func @cl_erf(%a: vector<2xf64>) -> vector<2xf64> "None" {
  %r = spirv.CL.erf %a : vector<2xf64>
  spirv.ReturnValue %r : vector<2xf64>
}

// CHECK-LABEL: llvm.func @cl_fmax(
// CHECK: llvm.fcmp "ogt" %arg1, %arg0
// CHECK: llvm.fcmp "uno" %arg0, %arg0
// CHECK: llvm.select %{{.+}}, %arg1, %arg0
spirv.func @cl_fmax(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.CL.fmax %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @cl_fmin(
// CHECK: llvm.fcmp "olt" %arg1, %arg0
// CHECK: llvm.fcmp "uno" %arg0, %arg0
// CHECK: llvm.select %{{.+}}, %arg1, %arg0
spirv.func @cl_fmin(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.CL.fmin %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @cl_mix(
// CHECK: %[[SPAN:.+]] = llvm.fsub %arg1, %arg0
// CHECK: %[[PART:.+]] = llvm.fmul %[[SPAN]], %arg2
// CHECK: llvm.fadd %arg0, %[[PART]]
spirv.func @cl_mix(%a: f32, %b: f32, %c: f32) -> f32 "None" {
  %r = spirv.CL.mix %a, %b, %c : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @cl_rsqrt(
// CHECK: llvm.fpext
// CHECK: llvm.intr.sqrt
// CHECK: llvm.fdiv {{.+}} : f32
// CHECK: llvm.fptrunc
spirv.func @cl_rsqrt(%a: f16) -> f16 "None" {
  %r = spirv.CL.rsqrt %a : f16
  spirv.ReturnValue %r : f16
}

// CHECK-LABEL: llvm.func @cl_s_abs(
// CHECK: "llvm.intr.abs"(%arg0) <{is_int_min_poison = false}>
spirv.func @cl_s_abs(%a: i32) -> i32 "None" {
  %r = spirv.CL.s_abs %a : i32
  spirv.ReturnValue %r : i32
}
