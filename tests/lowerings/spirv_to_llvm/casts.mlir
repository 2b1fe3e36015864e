// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @convert_fto_s(
// CHECK: llvm.fptosi %arg0 : f32 to i8
spirv.func @convert_fto_s(%a: f32) -> ui8 "None" {
  %r = spirv.ConvertFToS %a : f32 to ui8
  spirv.ReturnValue %r : ui8
}

// CHECK-LABEL: llvm.func @convert_fto_u(
// CHECK: llvm.fptoui %arg0
spirv.func @convert_fto_u(%a: f64) -> i32 "None" {
  %r = spirv.ConvertFToU %a : f64 to i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @convert_sto_f(
// CHECK: llvm.sitofp %arg0
spirv.func @convert_sto_f(%a: ui16) -> f32 "None" {
  %r = spirv.ConvertSToF %a : ui16 to f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @convert_uto_f(
// CHECK: llvm.uitofp %arg0
spirv.func @convert_uto_f(%a: vector<2xsi32>) -> vector<2xf16> "None" {
  %r = spirv.ConvertUToF %a : vector<2xsi32> to vector<2xf16>
  spirv.ReturnValue %r : vector<2xf16>
}

// CHECK-LABEL: llvm.func @sconvert(
// CHECK: llvm.sext %arg0
spirv.func @sconvert(%a: ui8) -> i32 "None" {
  %r = spirv.SConvert %a : ui8 to i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @uconvert(
// CHECK: llvm.zext %arg0
spirv.func @uconvert(%a: si8) -> i64 "None" {
  %r = spirv.UConvert %a : si8 to i64
  spirv.ReturnValue %r : i64
}

// CHECK-LABEL: llvm.func @narrow(
// CHECK: llvm.trunc %arg0
spirv.func @narrow(%a: i64) -> i16 "None" {
  %r = spirv.SConvert %a : i64 to i16
  spirv.ReturnValue %r : i16
}

// CHECK-LABEL: llvm.func @widen_float(
// CHECK: llvm.fpext %arg0
spirv.func @widen_float(%a: bf16) -> f32 "None" {
  %r = spirv.FConvert %a : bf16 to f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @narrow_float(
// CHECK: llvm.fptrunc %arg0 : f64 to f16
spirv.func @narrow_float(%a: f64) -> f16 "None" {
  %r = spirv.FConvert %a : f64 to f16
  spirv.ReturnValue %r : f16
}

// CHECK-LABEL: llvm.func @toward_zero(
// CHECK: llvm.fptrunc
// CHECK: llvm.fcmp "ogt"
// CHECK: %[[BITS:.+]] = llvm.sub
// CHECK-NEXT: llvm.bitcast %[[BITS]] : i32 to f32
spirv.func @toward_zero(%a: f64) -> f32 "None" {
  %r = spirv.FConvert %a {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f64 to f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @upward(
// CHECK: llvm.sub
// CHECK: llvm.fcmp "ogt" %arg0
// CHECK: llvm.add
spirv.func @upward(%a: f32) -> f16 "None" {
  %r = spirv.FConvert %a {fp_rounding_mode = #spirv.fp_rounding_mode<RTP>} : f32 to f16
  spirv.ReturnValue %r : f16
}

// CHECK-LABEL: llvm.func @downward(
// CHECK: llvm.sub
// CHECK: llvm.fcmp "olt" %arg0
// CHECK: llvm.add
spirv.func @downward(%a: f64) -> f32 "None" {
  %r = spirv.FConvert %a {fp_rounding_mode = #spirv.fp_rounding_mode<RTN>} : f64 to f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @bitcast(
// CHECK: llvm.bitcast %arg0 : vector<4xi16> to vector<2xi32>
spirv.func @bitcast(%a: vector<4xi16>) -> vector<2xi32> "None" {
  %r = spirv.Bitcast %a : vector<4xi16> to vector<2xi32>
  spirv.ReturnValue %r : vector<2xi32>
}

// CHECK-LABEL: llvm.func @bitcast_signedness(
// CHECK-NEXT: llvm.return %arg0
spirv.func @bitcast_signedness(%a: si32) -> ui32 "None" {
  %r = spirv.Bitcast %a : si32 to ui32
  spirv.ReturnValue %r : ui32
}

// CHECK-LABEL: llvm.func @gl_pack_half2x16(
// CHECK: llvm.fptrunc
// CHECK: vector<2xf16> to i32
spirv.func @gl_pack_half2x16(%a: vector<2xf32>) -> i32 "None" {
  %r = spirv.GL.PackHalf2x16 %a : vector<2xf32> -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @gl_unpack_half2x16(
// CHECK: i32 to vector<2xf16>
// CHECK: llvm.fpext
spirv.func @gl_unpack_half2x16(%a: i32) -> vector<2xf32> "None" {
  %r = spirv.GL.UnpackHalf2x16 %a : i32 -> vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// CHECK-LABEL: llvm.func @gl_pack_snorm4x8(
// CHECK-COUNT-2: llvm.select
// CHECK: dense<1.270000e+02>
// CHECK: llvm.intr.round
// CHECK: llvm.fptosi
// CHECK: vector<4xi8> to i32
spirv.func @gl_pack_snorm4x8(%a: vector<4xf32>) -> i32 "None" {
  %r = spirv.GL.PackSnorm4x8 %a : vector<4xf32> -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @gl_unpack_snorm4x8(
// CHECK: i32 to vector<4xi8>
// CHECK: llvm.sitofp
// CHECK: llvm.fdiv
// CHECK: llvm.select
spirv.func @gl_unpack_snorm4x8(%a: i32) -> vector<4xf32> "None" {
  %r = spirv.GL.UnpackSnorm4x8 %a : i32 -> vector<4xf32>
  spirv.ReturnValue %r : vector<4xf32>
}
