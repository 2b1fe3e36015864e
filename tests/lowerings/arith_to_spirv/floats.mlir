// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @addf_f16(
// CHECK: %[[R:.+]] = spirv.FAdd %arg0, %arg1
// CHECK-NEXT: return %[[R]]
func.func @addf_f16(%a: f16, %b: f16) -> f16 {
  %r = arith.addf %a, %b : f16
  return %r : f16
}

// CHECK-LABEL: @subf_f32(
// CHECK: %[[R:.+]] = spirv.FSub %arg0, %arg1
// CHECK-NEXT: return %[[R]]
func.func @subf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.subf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @mulf_v2xf32(
// CHECK: %[[R:.+]] = spirv.FMul %arg0, %arg1
// CHECK-NEXT: return %[[R]]
func.func @mulf_v2xf32(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %r = arith.mulf %a, %b : vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @divf_f64(
// CHECK: %[[R:.+]] = spirv.FDiv %arg0, %arg1
// CHECK-NEXT: return %[[R]]
func.func @divf_f64(%a: f64, %b: f64) -> f64 {
  %r = arith.divf %a, %b : f64
  return %r : f64
}

// CHECK-LABEL: @negf(
// CHECK: spirv.FNegate %arg0
func.func @negf(%a: f32) -> f32 {
  %r = arith.negf %a : f32
  return %r : f32
}

// CHECK-LABEL: @remf_f32(
// CHECK: %[[REM:.+]] = spirv.FRem %arg0, %arg1
// CHECK: %[[ZERO:.+]] = spirv.FMul %arg0
// CHECK: %[[SIGNED:.+]] = spirv.Select %{{.+}}, %[[ZERO]], %[[REM]]
// CHECK: %[[NAN:.+]] = spirv.Constant 0x7FC00000
// CHECK: %[[BY_ZERO:.+]] = spirv.FOrdEqual %arg1
// CHECK: spirv.Select %[[BY_ZERO]], %[[NAN]], %[[SIGNED]]
func.func @remf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.remf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @minimumf_f32(
// CHECK: spirv.GL.FMin %arg0, %arg1
// CHECK: %[[NAN:.+]] = spirv.IsNan %arg0
// CHECK: spirv.Select %[[NAN]], %arg0
func.func @minimumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @maximumf_f32(
// CHECK: spirv.GL.FMax %arg0, %arg1
// CHECK: %[[NAN:.+]] = spirv.IsNan %arg0
// CHECK: spirv.Select %[[NAN]], %arg0
func.func @maximumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @minnumf_f32(
// CHECK: spirv.GL.FMin %arg0, %arg1
// CHECK: %[[NAN:.+]] = spirv.IsNan %arg0
// CHECK: spirv.Select %[[NAN]], %arg1
func.func @minnumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.minnumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @maxnumf_f32(
// CHECK: spirv.GL.FMax %arg0, %arg1
// CHECK: %[[NAN:.+]] = spirv.IsNan %arg0
// CHECK: spirv.Select %[[NAN]], %arg1
func.func @maxnumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.maxnumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @maximumf_without_nans(
// CHECK: spirv.GL.FMax
// CHECK-NEXT: return
func.func @maximumf_without_nans(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b fastmath<nnan> : f32
  return %r : f32
}

}
