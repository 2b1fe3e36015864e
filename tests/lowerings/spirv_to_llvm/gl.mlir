// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @gl_acos(
// CHECK: llvm.intr.acos(%arg0)
spirv.func @gl_acos(%a: f32) -> f32 "None" {
  %r = spirv.GL.Acos %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_asin(
// CHECK: llvm.intr.asin(%arg0)
spirv.func @gl_asin(%a: f32) -> f32 "None" {
  %r = spirv.GL.Asin %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_atan(
// CHECK: llvm.intr.atan(%arg0)
spirv.func @gl_atan(%a: f32) -> f32 "None" {
  %r = spirv.GL.Atan %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_ceil(
// CHECK: llvm.intr.ceil(%arg0)
spirv.func @gl_ceil(%a: f32) -> f32 "None" {
  %r = spirv.GL.Ceil %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_cos(
// CHECK: llvm.intr.cos(%arg0)
spirv.func @gl_cos(%a: f32) -> f32 "None" {
  %r = spirv.GL.Cos %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_cosh(
// CHECK: llvm.intr.cosh(%arg0)
spirv.func @gl_cosh(%a: f32) -> f32 "None" {
  %r = spirv.GL.Cosh %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_exp(
// CHECK: llvm.intr.exp(%arg0)
spirv.func @gl_exp(%a: f32) -> f32 "None" {
  %r = spirv.GL.Exp %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_exp2(
// CHECK: llvm.intr.exp2(%arg0)
spirv.func @gl_exp2(%a: f32) -> f32 "None" {
  %r = spirv.GL.Exp2 %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_fabs(
// CHECK: llvm.intr.fabs(%arg0)
spirv.func @gl_fabs(%a: f32) -> f32 "None" {
  %r = spirv.GL.FAbs %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_floor(
// CHECK: llvm.intr.floor(%arg0)
spirv.func @gl_floor(%a: f32) -> f32 "None" {
  %r = spirv.GL.Floor %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_fma(
// CHECK: llvm.intr.fma(%arg0, %arg1, %arg2)
spirv.func @gl_fma(%a: f32, %b: f32, %c: f32) -> f32 "None" {
  %r = spirv.GL.Fma %a, %b, %c : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_log(
// CHECK: llvm.intr.log(%arg0)
spirv.func @gl_log(%a: f32) -> f32 "None" {
  %r = spirv.GL.Log %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_log2(
// CHECK: llvm.intr.log2(%arg0)
spirv.func @gl_log2(%a: f32) -> f32 "None" {
  %r = spirv.GL.Log2 %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_pow(
// CHECK: llvm.intr.pow(%arg0, %arg1)
spirv.func @gl_pow(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.GL.Pow %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_round(
// CHECK: llvm.intr.round(%arg0)
spirv.func @gl_round(%a: f32) -> f32 "None" {
  %r = spirv.GL.Round %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_round_even(
// CHECK: llvm.intr.roundeven(%arg0)
spirv.func @gl_round_even(%a: f32) -> f32 "None" {
  %r = spirv.GL.RoundEven %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_sin(
// CHECK: llvm.intr.sin(%arg0)
spirv.func @gl_sin(%a: f32) -> f32 "None" {
  %r = spirv.GL.Sin %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_sinh(
// CHECK: llvm.intr.sinh(%arg0)
spirv.func @gl_sinh(%a: f32) -> f32 "None" {
  %r = spirv.GL.Sinh %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_sqrt(
// CHECK: llvm.intr.sqrt(%arg0)
spirv.func @gl_sqrt(%a: f32) -> f32 "None" {
  %r = spirv.GL.Sqrt %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_tan(
// CHECK: llvm.intr.tan(%arg0)
spirv.func @gl_tan(%a: f32) -> f32 "None" {
  %r = spirv.GL.Tan %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_tanh(
// CHECK: llvm.intr.tanh(%arg0)
spirv.func @gl_tanh(%a: f32) -> f32 "None" {
  %r = spirv.GL.Tanh %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_fmax(
// CHECK: llvm.intr.maximum(%arg0, %arg1)
spirv.func @gl_fmax(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.GL.FMax %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_fmin(
// CHECK: llvm.intr.minimum(%arg0, %arg1)
spirv.func @gl_fmin(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.GL.FMin %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_smax(
// CHECK: llvm.intr.smax(%arg0, %arg1)
spirv.func @gl_smax(%a: i16, %b: i16) -> i16 "None" {
  %r = spirv.GL.SMax %a, %b : i16
  spirv.ReturnValue %r : i16
}

// CHECK-LABEL: llvm.func @gl_smin(
// CHECK: llvm.intr.smin(%arg0, %arg1)
spirv.func @gl_smin(%a: i16, %b: i16) -> i16 "None" {
  %r = spirv.GL.SMin %a, %b : i16
  spirv.ReturnValue %r : i16
}

// CHECK-LABEL: llvm.func @gl_umax(
// CHECK: llvm.intr.umax(%arg0, %arg1)
spirv.func @gl_umax(%a: i16, %b: i16) -> i16 "None" {
  %r = spirv.GL.UMax %a, %b : i16
  spirv.ReturnValue %r : i16
}

// CHECK-LABEL: llvm.func @gl_umin(
// CHECK: llvm.intr.umin(%arg0, %arg1)
spirv.func @gl_umin(%a: i16, %b: i16) -> i16 "None" {
  %r = spirv.GL.UMin %a, %b : i16
  spirv.ReturnValue %r : i16
}

// CHECK-LABEL: llvm.func @gl_acosh(
// CHECK: llvm.call @acoshf(
spirv.func @gl_acosh(%a: f32) -> f32 "None" {
  %r = spirv.GL.Acosh %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_asinh(
// CHECK-COUNT-3: llvm.call @asinhf(
spirv.func @gl_asinh(%a: vector<3xf32>) -> vector<3xf32> "None" {
  %r = spirv.GL.Asinh %a : vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @gl_atanh(
// CHECK: llvm.fpext %arg0 : f16 to f32
// CHECK: llvm.call @atanhf(
spirv.func @gl_atanh(%a: f16) -> f16 "None" {
  %r = spirv.GL.Atanh %a : f16
  spirv.ReturnValue %r : f16
}

// CHECK-LABEL: llvm.func @gl_fclamp(
// CHECK: %[[LOW:.+]] = llvm.intr.maximum(%arg0, %arg1)
// CHECK: llvm.intr.minimum(%[[LOW]], %arg2)
spirv.func @gl_fclamp(%a: f32, %b: f32, %c: f32) -> f32 "None" {
  %r = spirv.GL.FClamp %a, %b, %c : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_sclamp(
// CHECK: %[[LOW:.+]] = llvm.intr.smax(%arg0, %arg1)
// CHECK: llvm.intr.smin(%[[LOW]], %arg2)
spirv.func @gl_sclamp(%a: i32, %b: i32, %c: i32) -> i32 "None" {
  %r = spirv.GL.SClamp %a, %b, %c : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @gl_uclamp(
// CHECK: %[[LOW:.+]] = llvm.intr.umax(%arg0, %arg1)
// CHECK: llvm.intr.umin(%[[LOW]], %arg2)
spirv.func @gl_uclamp(%a: i8, %b: i8, %c: i8) -> i8 "None" {
  %r = spirv.GL.UClamp %a, %b, %c : i8
  spirv.ReturnValue %r : i8
}

// CHECK-LABEL: llvm.func @gl_fmix(
// CHECK: %[[REST:.+]] = llvm.fsub %{{.+}}, %arg2
// CHECK: llvm.fmul %arg0, %[[REST]]
// CHECK: llvm.fmul %arg1, %arg2
// CHECK: llvm.fadd
spirv.func @gl_fmix(%a: f32, %b: f32, %c: f32) -> f32 "None" {
  %r = spirv.GL.FMix %a : f32, %b : f32, %c : f32 -> f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_fsign(
// CHECK: llvm.intr.copysign
// CHECK: llvm.fcmp "one" %arg0
// CHECK: llvm.select
spirv.func @gl_fsign(%a: f64) -> f64 "None" {
  %r = spirv.GL.FSign %a : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @gl_ssign(
// CHECK: llvm.intr.smin(%arg0
// CHECK: llvm.intr.smax
spirv.func @gl_ssign(%a: i32) -> i32 "None" {
  %r = spirv.GL.SSign %a : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @gl_sabs(
// CHECK: "llvm.intr.abs"(%arg0) <{is_int_min_poison = false}>
spirv.func @gl_sabs(%a: i8) -> i8 "None" {
  %r = spirv.GL.SAbs %a : i8
  spirv.ReturnValue %r : i8
}

// CHECK-LABEL: llvm.func @gl_fract(
// CHECK: %[[FLOOR:.+]] = llvm.intr.floor(%arg0)
// CHECK: llvm.fsub %arg0, %[[FLOOR]]
spirv.func @gl_fract(%a: f32) -> f32 "None" {
  %r = spirv.GL.Fract %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_inverse_sqrt(
// CHECK: %[[ROOT:.+]] = llvm.intr.sqrt(%arg0)
// CHECK: llvm.fdiv %{{.+}}, %[[ROOT]]
spirv.func @gl_inverse_sqrt(%a: f32) -> f32 "None" {
  %r = spirv.GL.InverseSqrt %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_ldexp(
// CHECK: llvm.intr.smax(%arg1
// CHECK: llvm.trunc
// CHECK-COUNT-2: llvm.intr.ldexp
spirv.func @gl_ldexp(%a: vector<2xf32>, %b: vector<2xi64>) -> vector<2xf32> "None" {
  %r = spirv.GL.Ldexp %a : vector<2xf32>, %b : vector<2xi64> -> vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// CHECK-LABEL: llvm.func @gl_frexp_struct(
// CHECK: llvm.fpext
// CHECK: llvm.intr.frexp
// CHECK: llvm.fptrunc
spirv.func @gl_frexp_struct(%a: f16) -> !spirv.struct<(f16, i32)> "None" {
  %r = spirv.GL.FrexpStruct %a : f16 -> !spirv.struct<(f16, i32)>
  spirv.ReturnValue %r : !spirv.struct<(f16, i32)>
}
