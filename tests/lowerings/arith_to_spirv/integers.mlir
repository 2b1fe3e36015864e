// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @addi_i32(
// CHECK: spirv.IAdd %arg0, %arg1 : i32
func.func @addi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @subi_i8(
// CHECK: spirv.ISub %arg0, %arg1 : i8
func.func @subi_i8(%a: i8, %b: i8) -> i8 {
  %r = arith.subi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @muli_v3xi16(
// CHECK: spirv.IMul %arg0, %arg1 : vector<3xi16>
func.func @muli_v3xi16(%a: vector<3xi16>, %b: vector<3xi16>) -> vector<3xi16> {
  %r = arith.muli %a, %b : vector<3xi16>
  return %r : vector<3xi16>
}

// CHECK-LABEL: @andi_i64(
// CHECK: spirv.BitwiseAnd %arg0, %arg1 : i64
func.func @andi_i64(%a: i64, %b: i64) -> i64 {
  %r = arith.andi %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: @ori_i32(
// CHECK: spirv.BitwiseOr %arg0, %arg1 : i32
func.func @ori_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.ori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @xori_i32(
// CHECK: spirv.BitwiseXor %arg0, %arg1 : i32
func.func @xori_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.xori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @shli_i8(
// CHECK: spirv.ShiftLeftLogical %arg0, %arg1 : i8
func.func @shli_i8(%a: i8, %b: i8) -> i8 {
  %r = arith.shli %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @shrsi_i8(
// CHECK: spirv.ShiftRightArithmetic %arg0, %arg1 : i8
func.func @shrsi_i8(%a: i8, %b: i8) -> i8 {
  %r = arith.shrsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @shrui_i8(
// CHECK: spirv.ShiftRightLogical %arg0, %arg1 : i8
func.func @shrui_i8(%a: i8, %b: i8) -> i8 {
  %r = arith.shrui %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @divsi_i32(
// CHECK: spirv.SDiv %arg0, %arg1 : i32
func.func @divsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.divsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @divui_i32(
// CHECK: spirv.UDiv %arg0, %arg1 : i32
func.func @divui_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.divui %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @remui_i64(
// CHECK: spirv.UMod %arg0, %arg1 : i64
func.func @remui_i64(%a: i64, %b: i64) -> i64 {
  %r = arith.remui %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: @maxsi_i32(
// CHECK: spirv.GL.SMax %arg0, %arg1 : i32
func.func @maxsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.maxsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @minsi_i32(
// CHECK: spirv.GL.SMin %arg0, %arg1 : i32
func.func @minsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.minsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @maxui_i32(
// CHECK: spirv.GL.UMax %arg0, %arg1 : i32
func.func @maxui_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.maxui %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @minui_i32(
// CHECK: spirv.GL.UMin %arg0, %arg1 : i32
func.func @minui_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.minui %a, %b : i32
  return %r : i32
}

// The least integer has a negative remainder, although it equals its magnitude.
// CHECK-LABEL: @remsi_i32(
// CHECK: %[[MOD:.+]] = spirv.UMod
// CHECK: %[[NEGATED:.+]] = spirv.SNegate %[[MOD]]
// CHECK: %[[LEAST:.+]] = spirv.Constant -2147483648
// CHECK: %[[IS_LEAST:.+]] = spirv.IEqual %arg0, %[[LEAST]]
// CHECK: spirv.Select %[[IS_LEAST]], %[[NEGATED]]
func.func @remsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.remsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @ceildivsi_i32(
// CHECK: %[[Q:.+]] = spirv.SDiv %arg0, %arg1
// CHECK: spirv.SGreaterThanEqual
// CHECK: %[[STEP:.+]] = spirv.Constant 1 :
// CHECK: %[[MOVED:.+]] = spirv.IAdd %[[Q]], %[[STEP]]
// CHECK: spirv.Select %{{.+}}, %[[MOVED]], %[[Q]]
func.func @ceildivsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.ceildivsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @floordivsi_i32(
// CHECK: %[[Q:.+]] = spirv.SDiv %arg0, %arg1
// CHECK: spirv.SLessThan
// CHECK: %[[STEP:.+]] = spirv.Constant -1 :
// CHECK: %[[MOVED:.+]] = spirv.IAdd %[[Q]], %[[STEP]]
// CHECK: spirv.Select %{{.+}}, %[[MOVED]], %[[Q]]
func.func @floordivsi_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.floordivsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @ceildivui_i32(
// CHECK: %[[Q:.+]] = spirv.UDiv %arg0, %arg1
// CHECK: spirv.INotEqual
// CHECK: %[[STEP:.+]] = spirv.Constant 1 :
// CHECK: %[[MOVED:.+]] = spirv.IAdd %[[Q]], %[[STEP]]
// CHECK: spirv.Select %{{.+}}, %[[MOVED]], %[[Q]]
func.func @ceildivui_i32(%a: i32, %b: i32) -> i32 {
  %r = arith.ceildivui %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @addui_extended_i64(
// CHECK: spirv.IAddCarry %arg0, %arg1
// CHECK: spirv.IEqual
func.func @addui_extended_i64(%a: i64, %b: i64) -> (i64, i1) {
  %r, %s = arith.addui_extended %a, %b : i64, i1
  return %r, %s : i64, i1
}

// CHECK-LABEL: @mulsi_extended_i32(
// CHECK: spirv.SMulExtended %arg0, %arg1
func.func @mulsi_extended_i32(%a: i32, %b: i32) -> (i32, i32) {
  %r, %s = arith.mulsi_extended %a, %b : i32
  return %r, %s : i32, i32
}

// CHECK-LABEL: @mului_extended_i16(
// CHECK: spirv.UMulExtended %arg0, %arg1
func.func @mului_extended_i16(%a: i16, %b: i16) -> (i16, i16) {
  %r, %s = arith.mului_extended %a, %b : i16
  return %r, %s : i16, i16
}

// CHECK-LABEL: @addi_v1xindex(
// CHECK: spirv.IAdd %{{.+}} : i32
func.func @addi_v1xindex(%a: vector<1xindex>, %b: vector<1xindex>) -> vector<1xindex> {
  %r = arith.addi %a, %b : vector<1xindex>
  return %r : vector<1xindex>
}

// Widths between 32 and 64 are emulated in i64.
// CHECK-LABEL: @divsi_i48(
// CHECK: spirv.Constant 16 : i64
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.SDiv %{{.+}} : i64
func.func @divsi_i48(%a: i48, %b: i48) -> i48 {
  %r = arith.divsi %a, %b : i48
  return %r : i48
}

}
