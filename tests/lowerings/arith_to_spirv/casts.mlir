// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int8, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @extsi_i8_i64(
// CHECK: spirv.SConvert %arg0
func.func @extsi_i8_i64(%a: i8) -> i64 {
  %r = arith.extsi %a : i8 to i64
  return %r : i64
}

// CHECK-LABEL: @extui_i8_i32(
// CHECK: spirv.UConvert %arg0
func.func @extui_i8_i32(%a: i8) -> i32 {
  %r = arith.extui %a : i8 to i32
  return %r : i32
}

// CHECK-LABEL: @trunci_i64_i8(
// CHECK: spirv.SConvert %arg0
func.func @trunci_i64_i8(%a: i64) -> i8 {
  %r = arith.trunci %a : i64 to i8
  return %r : i8
}

// The wider type has the narrower representation.
// CHECK-LABEL: @extui_i4_i8(
// CHECK: spirv.BitwiseAnd
// CHECK: spirv.UConvert %{{.+}} : i32 to i8
func.func @extui_i4_i8(%a: i4) -> i8 {
  %r = arith.extui %a : i4 to i8
  return %r : i8
}

// CHECK-LABEL: @index_cast_i64_index(
// CHECK: spirv.SConvert %arg0 : i64 to i32
func.func @index_cast_i64_index(%a: i64) -> index {
  %r = arith.index_cast %a : i64 to index
  return %r : index
}

// CHECK-LABEL: @index_castui_index_i64(
// CHECK: spirv.UConvert %{{.+}} : i32 to i64
func.func @index_castui_index_i64(%a: index) -> i64 {
  %r = arith.index_castui %a : index to i64
  return %r : i64
}

// CHECK-LABEL: @sitofp_i64_f32(
// CHECK: spirv.ConvertSToF %arg0
func.func @sitofp_i64_f32(%a: i64) -> f32 {
  %r = arith.sitofp %a : i64 to f32
  return %r : f32
}

// CHECK-LABEL: @uitofp_i8_f16(
// CHECK: spirv.ConvertUToF %arg0
func.func @uitofp_i8_f16(%a: i8) -> f16 {
  %r = arith.uitofp %a : i8 to f16
  return %r : f16
}

// A value out of range never reaches the conversion.
// CHECK-LABEL: @fptosi_f64_i8(
// CHECK: spirv.Constant -1.290000e+02
// CHECK: spirv.FOrdGreaterThan %arg0
// CHECK: spirv.Constant 1.280000e+02
// CHECK: spirv.FOrdLessThan %arg0
// CHECK: %[[SAFE:.+]] = spirv.Select %{{.+}}, %arg0
// CHECK: spirv.ConvertFToS %[[SAFE]]
func.func @fptosi_f64_i8(%a: f64) -> i8 {
  %r = arith.fptosi %a : f64 to i8
  return %r : i8
}

// CHECK-LABEL: @fptoui_f16_i32(
// CHECK: spirv.Constant -1.000000e+00
// CHECK: spirv.Constant 0x7C00
// CHECK: %[[SAFE:.+]] = spirv.Select
// CHECK: spirv.ConvertFToU %[[SAFE]]
func.func @fptoui_f16_i32(%a: f16) -> i32 {
  %r = arith.fptoui %a : f16 to i32
  return %r : i32
}

// CHECK-LABEL: @extf_f16_f64(
// CHECK: spirv.FConvert %arg0
func.func @extf_f16_f64(%a: f16) -> f64 {
  %r = arith.extf %a : f16 to f64
  return %r : f64
}

// CHECK-LABEL: @truncf_f32_f16(
// CHECK: spirv.FConvert %arg0 : f32 to f16
func.func @truncf_f32_f16(%a: f32) -> f16 {
  %r = arith.truncf %a : f32 to f16
  return %r : f16
}

// A shader cannot decorate this conversion with a rounding mode.
// CHECK-LABEL: @truncf_f64_f32_upward(
// CHECK: spirv.FConvert %arg0 : f64 to f32
// CHECK: spirv.ISub
// CHECK: spirv.IAdd
func.func @truncf_f64_f32_upward(%a: f64) -> f32 {
  %r = arith.truncf %a upward : f64 to f32
  return %r : f32
}

// CHECK-LABEL: @bitcast_f32_i32(
// CHECK: spirv.Bitcast %arg0
func.func @bitcast_f32_i32(%a: f32) -> i32 {
  %r = arith.bitcast %a : f32 to i32
  return %r : i32
}

// CHECK-LABEL: @bitcast_i32_i32(
// CHECK-NEXT: return %arg0
func.func @bitcast_i32_i32(%a: i32) -> i32 {
  %r = arith.bitcast %a : i32 to i32
  return %r : i32
}

// The target has f16 but no i16.
// CHECK-LABEL: @bitcast_v2xf16_v2xi16(
// CHECK-COUNT-2: spirv.Bitcast %{{.+}} : vector<2xf16> to i32
func.func @bitcast_v2xf16_v2xi16(%a: vector<2xf16>) -> vector<2xi16> {
  %r = arith.bitcast %a : vector<2xf16> to vector<2xi16>
  return %r : vector<2xi16>
}

// CHECK-LABEL: @bitcast_i16_f16(
// CHECK: spirv.Bitcast %{{.+}} : i32 to vector<2xf16>
// CHECK: spirv.CompositeExtract %{{.+}}[0 : i32]
func.func @bitcast_i16_f16(%a: i16) -> f16 {
  %r = arith.bitcast %a : i16 to f16
  return %r : f16
}

}
