// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: @addi_i1(
// CHECK: spirv.LogicalNotEqual %arg0, %arg1
func.func @addi_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.addi %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @subi_i1(
// CHECK: spirv.LogicalNotEqual %arg0, %arg1
func.func @subi_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.subi %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @muli_i1(
// CHECK: spirv.LogicalAnd %arg0, %arg1
func.func @muli_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.muli %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @andi_i1(
// CHECK: spirv.LogicalAnd %arg0, %arg1
func.func @andi_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.andi %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @ori_i1(
// CHECK: spirv.LogicalOr %arg0, %arg1
func.func @ori_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.ori %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @xori_i1(
// CHECK: spirv.LogicalNotEqual %arg0, %arg1
func.func @xori_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.xori %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @shli_i1(
// CHECK-NEXT: return %arg0
func.func @shli_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.shli %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @divui_v2xi1(
// CHECK: spirv.Constant dense<1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.UDiv %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @divui_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.divui %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @divsi_v2xi1(
// CHECK: spirv.Constant dense<-1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.SDiv %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @divsi_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.divsi %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @remui_v2xi1(
// CHECK: spirv.Constant dense<1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.UMod %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @remui_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.remui %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @remsi_v2xi1(
// CHECK: spirv.Constant dense<-1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.UMod %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @remsi_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.remsi %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @ceildivsi_v2xi1(
// CHECK: spirv.Constant dense<-1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.SDiv %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @ceildivsi_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.ceildivsi %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @shrsi_v2xi1(
// CHECK: spirv.Constant dense<-1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.ShiftRightArithmetic %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @shrsi_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.shrsi %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @maxsi_v2xi1(
// CHECK: spirv.Constant dense<-1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.GL.SMax %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @maxsi_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.maxsi %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @minui_v2xi1(
// CHECK: spirv.Constant dense<1>
// CHECK: spirv.Select %arg0
// CHECK: spirv.GL.UMin %{{.+}} : vector<2xi32>
// CHECK: spirv.INotEqual
func.func @minui_v2xi1(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> {
  %r = arith.minui %a, %b : vector<2xi1>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @addui_extended_i1(
// CHECK: spirv.IAdd
// CHECK: spirv.UGreaterThan
func.func @addui_extended_i1(%a: i1, %b: i1) -> (i1, i1) {
  %r, %s = arith.addui_extended %a, %b : i1, i1
  return %r, %s : i1, i1
}

// CHECK-LABEL: @mulsi_extended_i1(
// CHECK: spirv.IMul
// CHECK-COUNT-2: spirv.INotEqual
func.func @mulsi_extended_i1(%a: i1, %b: i1) -> (i1, i1) {
  %r, %s = arith.mulsi_extended %a, %b : i1
  return %r, %s : i1, i1
}

// CHECK-LABEL: @cmpi_eq_i1(
// CHECK: spirv.LogicalEqual %arg0, %arg1
func.func @cmpi_eq_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.cmpi eq, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @cmpi_sgt_i1(
// CHECK-COUNT-2: spirv.Constant -1
// CHECK: spirv.SGreaterThan
func.func @cmpi_sgt_i1(%a: i1, %b: i1) -> i1 {
  %r = arith.cmpi sgt, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @index_cast_i1_index(
// CHECK: %[[BIT:.+]] = spirv.Select
// CHECK: spirv.SNegate %[[BIT]]
func.func @index_cast_i1_index(%a: i1) -> index {
  %r = arith.index_cast %a : i1 to index
  return %r : index
}

// CHECK-LABEL: @index_castui_i1_index(
// CHECK: %[[BIT:.+]] = spirv.Select
// CHECK-NEXT: unrealized_conversion_cast %[[BIT]]
func.func @index_castui_i1_index(%a: i1) -> index {
  %r = arith.index_castui %a : i1 to index
  return %r : index
}

// CHECK-LABEL: @index_cast_index_i1(
// CHECK: %[[BIT:.+]] = spirv.BitwiseAnd
// CHECK: spirv.INotEqual %{{.+}}, %[[BIT]]
func.func @index_cast_index_i1(%a: index) -> i1 {
  %r = arith.index_cast %a : index to i1
  return %r : i1
}

// CHECK-LABEL: @extsi_i1_i32(
// CHECK: spirv.Constant -1
// CHECK: spirv.Select %arg0
func.func @extsi_i1_i32(%a: i1) -> i32 {
  %r = arith.extsi %a : i1 to i32
  return %r : i32
}

// CHECK-LABEL: @trunci_i32_i1(
// CHECK: spirv.BitwiseAnd %arg0
// CHECK: spirv.IEqual
func.func @trunci_i32_i1(%a: i32) -> i1 {
  %r = arith.trunci %a : i32 to i1
  return %r : i1
}

// CHECK-LABEL: @sitofp_i1_f32(
// CHECK: spirv.Constant -1.0
// CHECK: spirv.Select %arg0
func.func @sitofp_i1_f32(%a: i1) -> f32 {
  %r = arith.sitofp %a : i1 to f32
  return %r : f32
}

// CHECK-LABEL: @fptoui_f32_i1(
// CHECK: spirv.ConvertFToU %{{.+}} : f32 to i32
// CHECK: spirv.INotEqual
func.func @fptoui_f32_i1(%a: f32) -> i1 {
  %r = arith.fptoui %a : f32 to i1
  return %r : i1
}
