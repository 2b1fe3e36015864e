// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<>>} {

// A result is rounded on its bits. 1199562752 is the largest f16, as the bits of an f32.

// CHECK-LABEL: @addf_f16(
// CHECK: spirv.FAdd %{{.+}} : f32
// CHECK: spirv.Bitcast %{{.+}} : f32 to i32
// CHECK: spirv.Constant 1199562752
// CHECK: spirv.Bitcast %{{.+}} : i32 to f32
func.func @addf_f16(%a: f16, %b: f16) -> f16 {
  %r = arith.addf %a, %b : f16
  return %r : f16
}

// CHECK-LABEL: @mulf_f16(
// CHECK: spirv.FMul %{{.+}} : f32
// CHECK: spirv.Bitcast %{{.+}} : f32 to i32
// CHECK: spirv.Constant 1199562752
// CHECK: spirv.Bitcast %{{.+}} : i32 to f32
func.func @mulf_f16(%a: f16, %b: f16) -> f16 {
  %r = arith.mulf %a, %b : f16
  return %r : f16
}

// CHECK-LABEL: @divf_f16(
// CHECK: spirv.FDiv %{{.+}} : f32
// CHECK: spirv.Bitcast %{{.+}} : f32 to i32
// CHECK: spirv.Constant 1199562752
// CHECK: spirv.Bitcast %{{.+}} : i32 to f32
func.func @divf_f16(%a: f16, %b: f16) -> f16 {
  %r = arith.divf %a, %b : f16
  return %r : f16
}

// CHECK-LABEL: @remf_f16(
// CHECK: spirv.FRem %{{.+}} : f32
// CHECK: spirv.Bitcast %{{.+}} : f32 to i32
// CHECK: spirv.Constant 1199562752
// CHECK: spirv.Bitcast %{{.+}} : i32 to f32
func.func @remf_f16(%a: f16, %b: f16) -> f16 {
  %r = arith.remf %a, %b : f16
  return %r : f16
}

// CHECK-LABEL: @subf_bf16(
// CHECK: spirv.FSub
// CHECK: spirv.Constant 16 :
// CHECK: spirv.Not
// CHECK: i32 to f32
func.func @subf_bf16(%a: bf16, %b: bf16) -> bf16 {
  %r = arith.subf %a, %b : bf16
  return %r : bf16
}

// An exact result needs no rounding.
// CHECK-LABEL: @negf(
// CHECK: spirv.FNegate
// CHECK-NOT: spirv.Bitcast
func.func @negf(%a: f16) -> f16 {
  %r = arith.negf %a : f16
  return %r : f16
}

// CHECK-LABEL: @extf_f16_f32(
// CHECK-NOT: spirv.
func.func @extf_f16_f32(%a: f16) -> f32 {
  %r = arith.extf %a : f16 to f32
  return %r : f32
}

// CHECK-LABEL: @truncf_f32_f16(
// CHECK: spirv.Bitcast %{{.+}} : f32 to i32
// CHECK: spirv.Constant 1199562752
// CHECK: spirv.Bitcast %{{.+}} : i32 to f32
func.func @truncf_f32_f16(%a: f32) -> f16 {
  %r = arith.truncf %a : f32 to f16
  return %r : f16
}

// Rounding to odd on the way keeps the result from being rounded twice.
// CHECK-LABEL: @truncf_f64_f16(
// CHECK: spirv.FConvert %arg0 : f64 to f32
// CHECK: %[[INEXACT:.+]] = spirv.FOrdNotEqual
// CHECK: %[[ODD:.+]] = spirv.BitwiseOr
// CHECK: spirv.Select %[[INEXACT]], %[[ODD]]
func.func @truncf_f64_f16(%a: f64) -> f16 {
  %r = arith.truncf %a : f64 to f16
  return %r : f16
}

// CHECK-LABEL: @truncf_f32_f16_upward(
// CHECK: %[[OUTWARD:.+]] = spirv.SGreaterThanEqual
// CHECK-COUNT-3: spirv.Select %[[OUTWARD]]
func.func @truncf_f32_f16_upward(%a: f32) -> f16 {
  %r = arith.truncf %a upward : f32 to f16
  return %r : f16
}

// CHECK-LABEL: @truncf_f32_f16_downward(
// CHECK: %[[OUTWARD:.+]] = spirv.SLessThan
// CHECK-COUNT-3: spirv.Select %[[OUTWARD]]
func.func @truncf_f32_f16_downward(%a: f32) -> f16 {
  %r = arith.truncf %a downward : f32 to f16
  return %r : f16
}

// CHECK-LABEL: @truncf_f32_f16_toward_zero(
// CHECK-COUNT-2: spirv.Constant 1199562752
func.func @truncf_f32_f16_toward_zero(%a: f32) -> f16 {
  %r = arith.truncf %a toward_zero : f32 to f16
  return %r : f16
}

// Half of the least subnormal, 855638016 as bits, rounds up.
// CHECK-LABEL: @truncf_f32_f16_to_nearest_away(
// CHECK: spirv.Constant 855638015
func.func @truncf_f32_f16_to_nearest_away(%a: f32) -> f16 {
  %r = arith.truncf %a to_nearest_away : f32 to f16
  return %r : f16
}

// CHECK-LABEL: @uitofp_i32_f16(
// CHECK: spirv.ConvertUToF %arg0
// CHECK: spirv.Bitcast %{{.+}} : f32 to i32
// CHECK: spirv.Constant 1199562752
// CHECK: spirv.Bitcast %{{.+}} : i32 to f32
func.func @uitofp_i32_f16(%a: i32) -> f16 {
  %r = arith.uitofp %a : i32 to f16
  return %r : f16
}

// CHECK-LABEL: @sitofp_i32_bf16(
// CHECK: spirv.GL.SAbs
// CHECK: spirv.Constant 16777215
// CHECK: spirv.ConvertUToF
// CHECK: spirv.FNegate
func.func @sitofp_i32_bf16(%a: i32) -> bf16 {
  %r = arith.sitofp %a : i32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @bitcast_f16_i16(
// CHECK: f32 to i32
// CHECK: spirv.Constant 939524096
// CHECK: spirv.ISub
// CHECK: spirv.Constant 32768
func.func @bitcast_f16_i16(%a: f16) -> i16 {
  %r = arith.bitcast %a : f16 to i16
  return %r : i16
}

// CHECK-LABEL: @bitcast_i16_f16(
// CHECK: spirv.Constant 939524096
// CHECK: spirv.IAdd
// CHECK: spirv.ConvertUToF
// CHECK: i32 to f32
func.func @bitcast_i16_f16(%a: i16) -> f16 {
  %r = arith.bitcast %a : i16 to f16
  return %r : f16
}

// CHECK-LABEL: @bitcast_bf16_i16(
// CHECK: f32 to i32
// CHECK: spirv.Constant 16 :
// CHECK: spirv.ShiftRightLogical
func.func @bitcast_bf16_i16(%a: bf16) -> i16 {
  %r = arith.bitcast %a : bf16 to i16
  return %r : i16
}

}
