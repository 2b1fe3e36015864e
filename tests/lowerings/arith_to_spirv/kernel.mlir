// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.4, [Kernel, Float64], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @maxsi_i32(
// CHECK: spirv.CL.s_max %arg0, %arg1
func.func @maxsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.maxsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @minui_i32(
// CHECK: spirv.CL.u_min %arg0, %arg1
func.func @minui_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.minui %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @remsi_i32(
// CHECK-COUNT-2: spirv.CL.s_abs
func.func @remsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.remsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @minnumf_f32(
// CHECK: spirv.CL.fmin %arg0, %arg1
// CHECK-NEXT: return
func.func @minnumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.minnumf %a, %b : f32
  return %r : f32
}

// OpenCL does not order the zeros.
// CHECK-LABEL: @maximumf_f32(
// CHECK: %[[MAX:.+]] = spirv.CL.fmax %arg0, %arg1
// CHECK: %[[ZERO:.+]] = spirv.FAdd %arg0, %arg1
// CHECK: spirv.Select %{{.+}}, %[[ZERO]], %[[MAX]]
// CHECK: spirv.IsNan
func.func @maximumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @minimumf_f32(
// CHECK: %[[MIN:.+]] = spirv.CL.fmin
// CHECK: spirv.FSub
// CHECK: %[[ZERO:.+]] = spirv.FNegate
// CHECK: spirv.Select %{{.+}}, %[[ZERO]], %[[MIN]]
func.func @minimumf_f32(%a: f32, %b: f32) -> f32 {
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @cmpf_ord_f32(
// CHECK: spirv.Ordered %arg0, %arg1
func.func @cmpf_ord_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ord, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_uno_f32(
// CHECK: spirv.Unordered %arg0, %arg1
func.func @cmpf_uno_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf uno, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @truncf_f64_f32_downward(
// CHECK: spirv.FConvert %arg0 {fp_rounding_mode = #spirv.fp_rounding_mode<RTN>}
func.func @truncf_f64_f32_downward(%a: f64) -> f32 {
  %r = arith.truncf %a downward : f64 to f32
  return %r : f32
}

// CHECK-LABEL: @addf_f16(
// CHECK: spirv.CL.s_max
// CHECK-NOT: spirv.GL
func.func @addf_f16(%a: f16, %b: f16) -> f16 {
  %r = arith.addf %a, %b : f16
  return %r : f16
}

// SPIR-V 1.4 takes one condition for all lanes.
// CHECK-LABEL: @select(
// CHECK-NEXT: spirv.Select %arg0, %arg1, %arg2 : i1
func.func @select(%a: i1, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = arith.select %a, %b, %c : vector<2xf32>
  return %r : vector<2xf32>
}

}
