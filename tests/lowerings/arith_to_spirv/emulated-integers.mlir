// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {

// The low bits of a sum do not depend on the high bits of its terms.
// CHECK-LABEL: @addi_i13(
// CHECK-NOT: spirv.Constant
// CHECK: spirv.IAdd %{{.+}} : i32
func.func @addi_i13(%a: i13, %b: i13) -> i13 {
  %r = arith.addi %a, %b : i13
  return %r : i13
}

// CHECK-LABEL: @divsi_i8(
// CHECK: spirv.Constant 24 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.Constant 24 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.SDiv
func.func @divsi_i8(%a: i8, %b: i8) -> i8 {
  %r = arith.divsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @remui_i13(
// CHECK: spirv.Constant 8191 : i32
// CHECK: spirv.BitwiseAnd
// CHECK: spirv.Constant 8191 : i32
// CHECK: spirv.BitwiseAnd
// CHECK: spirv.UMod
func.func @remui_i13(%a: i13, %b: i13) -> i13 {
  %r = arith.remui %a, %b : i13
  return %r : i13
}

// CHECK-LABEL: @remsi_i16(
// CHECK: spirv.Constant 16 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.UMod
// CHECK: spirv.Select
// CHECK-NOT: spirv.Select
func.func @remsi_i16(%a: i16, %b: i16) -> i16 {
  %r = arith.remsi %a, %b : i16
  return %r : i16
}

// CHECK-LABEL: @shli_i4(
// CHECK: %[[AMOUNT:.+]] = spirv.BitwiseAnd
// CHECK: spirv.ShiftLeftLogical %{{.+}}, %[[AMOUNT]]
func.func @shli_i4(%a: i4, %b: i4) -> i4 {
  %r = arith.shli %a, %b : i4
  return %r : i4
}

// CHECK-LABEL: @shrsi_i8(
// CHECK: spirv.Constant 24 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.Constant 255 : i32
// CHECK: spirv.BitwiseAnd
// CHECK: spirv.ShiftRightArithmetic
func.func @shrsi_i8(%a: i8, %b: i8) -> i8 {
  %r = arith.shrsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @minui_v2xi13(
// CHECK-COUNT-2: spirv.BitwiseAnd
// CHECK: spirv.GL.UMin %{{.+}} : vector<2xi32>
func.func @minui_v2xi13(%a: vector<2xi13>, %b: vector<2xi13>) -> vector<2xi13> {
  %r = arith.minui %a, %b : vector<2xi13>
  return %r : vector<2xi13>
}

// CHECK-LABEL: @floordivsi_i24(
// CHECK: spirv.Constant 8 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.SDiv
func.func @floordivsi_i24(%a: i24, %b: i24) -> i24 {
  %r = arith.floordivsi %a, %b : i24
  return %r : i24
}

// CHECK-LABEL: @cmpi_eq_i8(
// CHECK: spirv.Constant 255 : i32
// CHECK: spirv.BitwiseAnd
// CHECK: spirv.Constant 255 : i32
// CHECK: spirv.BitwiseAnd
// CHECK: spirv.IEqual
func.func @cmpi_eq_i8(%a: i8, %b: i8) -> i1 {
  %r = arith.cmpi eq, %a, %b : i8
  return %r : i1
}

// CHECK-LABEL: @cmpi_slt_i13(
// CHECK: spirv.Constant 19 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.Constant 19 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.SLessThan
func.func @cmpi_slt_i13(%a: i13, %b: i13) -> i1 {
  %r = arith.cmpi slt, %a, %b : i13
  return %r : i1
}

// CHECK-LABEL: @addui_extended_i8(
// CHECK: %[[SUM:.+]] = spirv.IAdd
// CHECK: %[[MAX:.+]] = spirv.Constant 255
// CHECK: spirv.UGreaterThan %[[SUM]], %[[MAX]]
func.func @addui_extended_i8(%a: i8, %b: i8) -> (i8, i1) {
  %r, %s = arith.addui_extended %a, %b : i8, i1
  return %r, %s : i8, i1
}

// CHECK-LABEL: @mului_extended_i16(
// CHECK: %[[PRODUCT:.+]] = spirv.IMul
// CHECK: spirv.ShiftRightLogical %[[PRODUCT]]
func.func @mului_extended_i16(%a: i16, %b: i16) -> (i16, i16) {
  %r, %s = arith.mului_extended %a, %b : i16
  return %r, %s : i16, i16
}

// The high half straddles both words of the product.
// CHECK-LABEL: @mulsi_extended_i24(
// CHECK: spirv.SMulExtended
// CHECK: spirv.Constant 8 :
// CHECK: spirv.Constant 24 :
// CHECK: spirv.BitwiseOr
func.func @mulsi_extended_i24(%a: i24, %b: i24) -> (i24, i24) {
  %r, %s = arith.mulsi_extended %a, %b : i24
  return %r, %s : i24, i24
}

// CHECK-LABEL: @extsi_i4_i13(
// CHECK: spirv.Constant 28 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
func.func @extsi_i4_i13(%a: i4) -> i13 {
  %r = arith.extsi %a : i4 to i13
  return %r : i13
}

// CHECK-LABEL: @index_castui_i16_index(
// CHECK: spirv.Constant 65535 : i32
// CHECK: spirv.BitwiseAnd
func.func @index_castui_i16_index(%a: i16) -> index {
  %r = arith.index_castui %a : i16 to index
  return %r : index
}

// CHECK-LABEL: @trunci_i16_i8(
// CHECK: spirv.Constant 255 : i32
// CHECK: spirv.BitwiseAnd
func.func @trunci_i16_i8(%a: i16) -> i8 {
  %r = arith.trunci %a : i16 to i8
  return %r : i8
}

// CHECK-LABEL: @sitofp_i8_f32(
// CHECK: spirv.Constant 24 : i32
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.ConvertSToF
func.func @sitofp_i8_f32(%a: i8) -> f32 {
  %r = arith.sitofp %a : i8 to f32
  return %r : f32
}

}
