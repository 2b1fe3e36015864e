// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @iadd(
// CHECK: llvm.add %arg0, %arg1 : i32
spirv.func @iadd(%a: i32, %b: i32) -> i32 "None" {
  %r = spirv.IAdd %a, %b : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @isub(
// CHECK: llvm.sub %arg0, %arg1 : i16
spirv.func @isub(%a: si16, %b: si16) -> si16 "None" {
  %r = spirv.ISub %a, %b : si16
  spirv.ReturnValue %r : si16
}

// CHECK-LABEL: llvm.func @imul(
// CHECK: llvm.mul %arg0, %arg1 : vector<3xi8>
spirv.func @imul(%a: vector<3xui8>, %b: vector<3xui8>) -> vector<3xui8> "None" {
  %r = spirv.IMul %a, %b : vector<3xui8>
  spirv.ReturnValue %r : vector<3xui8>
}

// CHECK-LABEL: llvm.func @sdiv(
// CHECK: llvm.sdiv %arg0, %arg1 : i64
spirv.func @sdiv(%a: i64, %b: i64) -> i64 "None" {
  %r = spirv.SDiv %a, %b : i64
  spirv.ReturnValue %r : i64
}

// CHECK-LABEL: llvm.func @udiv(
// CHECK: llvm.udiv %arg0, %arg1 : i32
spirv.func @udiv(%a: i32, %b: i32) -> i32 "None" {
  %r = spirv.UDiv %a, %b : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @srem(
// CHECK: llvm.srem %arg0, %arg1 : i32
spirv.func @srem(%a: i32, %b: i32) -> i32 "None" {
  %r = spirv.SRem %a, %b : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @umod(
// CHECK: llvm.urem %arg0, %arg1 : vector<2xi16>
spirv.func @umod(%a: vector<2xi16>, %b: vector<2xi16>) -> vector<2xi16> "None" {
  %r = spirv.UMod %a, %b : vector<2xi16>
  spirv.ReturnValue %r : vector<2xi16>
}

// CHECK-LABEL: llvm.func @fadd(
// CHECK: llvm.fadd %arg0, %arg1 : f16
spirv.func @fadd(%a: f16, %b: f16) -> f16 "None" {
  %r = spirv.FAdd %a, %b : f16
  spirv.ReturnValue %r : f16
}

// CHECK-LABEL: llvm.func @fsub(
// CHECK: llvm.fsub %arg0, %arg1 : f32
spirv.func @fsub(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.FSub %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @fmul(
// CHECK: llvm.fmul %arg0, %arg1 : vector<4xf32>
spirv.func @fmul(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> "None" {
  %r = spirv.FMul %a, %b : vector<4xf32>
  spirv.ReturnValue %r : vector<4xf32>
}

// CHECK-LABEL: llvm.func @fdiv(
// CHECK: llvm.fdiv %arg0, %arg1 : f64
spirv.func @fdiv(%a: f64, %b: f64) -> f64 "None" {
  %r = spirv.FDiv %a, %b : f64
  spirv.ReturnValue %r : f64
}

// CHECK-LABEL: llvm.func @frem(
// CHECK: llvm.frem %arg0, %arg1 : f32
spirv.func @frem(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.FRem %a, %b : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @fnegate(
// CHECK: llvm.fneg %arg0
spirv.func @fnegate(%a: f32) -> f32 "None" {
  %r = spirv.FNegate %a : f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @snegate(
// CHECK: %[[ZERO:.+]] = llvm.mlir.constant(0 : i32)
// CHECK: llvm.sub %[[ZERO]], %arg0
spirv.func @snegate(%a: si32) -> si32 "None" {
  %r = spirv.SNegate %a : si32
  spirv.ReturnValue %r : si32
}

// CHECK-LABEL: llvm.func @smod(
// CHECK: %[[REM:.+]] = llvm.srem %arg0, %arg1
// CHECK: llvm.xor %[[REM]], %arg1
// CHECK: %[[MOVED:.+]] = llvm.add %[[REM]], %arg1
// CHECK: llvm.select %{{.+}}, %[[MOVED]], %[[REM]]
spirv.func @smod(%a: i32, %b: i32) -> i32 "None" {
  %r = spirv.SMod %a, %b : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @fmod(
// CHECK: %[[REM:.+]] = llvm.frem %arg0, %arg1
// CHECK: %[[MOVED:.+]] = llvm.fadd %[[REM]], %arg1
// CHECK: llvm.select %{{.+}}, %[[MOVED]], %[[REM]]
spirv.func @fmod(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> "None" {
  %r = spirv.FMod %a, %b : vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// CHECK-LABEL: llvm.func @iadd_carry(
// CHECK: %[[SUM:.+]] = llvm.add %arg0, %arg1
// CHECK: %[[CARRY:.+]] = llvm.icmp "ult" %[[SUM]], %arg0
// CHECK: llvm.zext %[[CARRY]] : i1 to i32
spirv.func @iadd_carry(%a: i32, %b: i32) -> !spirv.struct<(i32, i32)> "None" {
  %r = spirv.IAddCarry %a, %b : !spirv.struct<(i32, i32)>
  spirv.ReturnValue %r : !spirv.struct<(i32, i32)>
}

// CHECK-LABEL: llvm.func @isub_borrow(
// CHECK: llvm.sub %arg0, %arg1
// CHECK: llvm.icmp "ult" %arg0, %arg1
spirv.func @isub_borrow(%a: vector<2xi8>, %b: vector<2xi8>) -> !spirv.struct<(vector<2xi8>, vector<2xi8>)> "None" {
  %r = spirv.ISubBorrow %a, %b : !spirv.struct<(vector<2xi8>, vector<2xi8>)>
  spirv.ReturnValue %r : !spirv.struct<(vector<2xi8>, vector<2xi8>)>
}

// CHECK-LABEL: llvm.func @smul_extended(
// CHECK-COUNT-2: llvm.sext %arg{{.}} : i32 to i64
// CHECK: llvm.mul
// CHECK: llvm.lshr
spirv.func @smul_extended(%a: i32, %b: i32) -> !spirv.struct<(i32, i32)> "None" {
  %r = spirv.SMulExtended %a, %b : !spirv.struct<(i32, i32)>
  spirv.ReturnValue %r : !spirv.struct<(i32, i32)>
}

// CHECK-LABEL: llvm.func @umul_extended(
// CHECK-COUNT-2: llvm.zext %arg{{.}} : i64 to i128
// CHECK: llvm.mul
// CHECK: llvm.lshr
spirv.func @umul_extended(%a: i64, %b: i64) -> !spirv.struct<(i64, i64)> "None" {
  %r = spirv.UMulExtended %a, %b : !spirv.struct<(i64, i64)>
  spirv.ReturnValue %r : !spirv.struct<(i64, i64)>
}
