// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: @cmpi_eq_i32(
// CHECK: spirv.IEqual %arg0, %arg1
func.func @cmpi_eq_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi eq, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_ne_i32(
// CHECK: spirv.INotEqual %arg0, %arg1
func.func @cmpi_ne_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi ne, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_slt_i32(
// CHECK: spirv.SLessThan %arg0, %arg1
func.func @cmpi_slt_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi slt, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_sle_i32(
// CHECK: spirv.SLessThanEqual %arg0, %arg1
func.func @cmpi_sle_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi sle, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_sgt_i32(
// CHECK: spirv.SGreaterThan %arg0, %arg1
func.func @cmpi_sgt_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi sgt, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_sge_i32(
// CHECK: spirv.SGreaterThanEqual %arg0, %arg1
func.func @cmpi_sge_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi sge, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_ult_i32(
// CHECK: spirv.ULessThan %arg0, %arg1
func.func @cmpi_ult_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi ult, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_ule_i32(
// CHECK: spirv.ULessThanEqual %arg0, %arg1
func.func @cmpi_ule_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi ule, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_ugt_i32(
// CHECK: spirv.UGreaterThan %arg0, %arg1
func.func @cmpi_ugt_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi ugt, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpi_uge_i32(
// CHECK: spirv.UGreaterThanEqual %arg0, %arg1
func.func @cmpi_uge_i32(%a: i32, %b: i32) -> i1 {
  %r = arith.cmpi uge, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: @cmpf_oeq_f32(
// CHECK: spirv.FOrdEqual %arg0, %arg1
func.func @cmpf_oeq_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf oeq, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_one_f32(
// CHECK: spirv.FOrdNotEqual %arg0, %arg1
func.func @cmpf_one_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf one, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_olt_f32(
// CHECK: spirv.FOrdLessThan %arg0, %arg1
func.func @cmpf_olt_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf olt, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ole_f32(
// CHECK: spirv.FOrdLessThanEqual %arg0, %arg1
func.func @cmpf_ole_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ole, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ogt_f32(
// CHECK: spirv.FOrdGreaterThan %arg0, %arg1
func.func @cmpf_ogt_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ogt, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_oge_f32(
// CHECK: spirv.FOrdGreaterThanEqual %arg0, %arg1
func.func @cmpf_oge_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf oge, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ueq_f32(
// CHECK: spirv.FUnordEqual %arg0, %arg1
func.func @cmpf_ueq_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ueq, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_une_f32(
// CHECK: spirv.FUnordNotEqual %arg0, %arg1
func.func @cmpf_une_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf une, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ult_f32(
// CHECK: spirv.FUnordLessThan %arg0, %arg1
func.func @cmpf_ult_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ult, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ule_f32(
// CHECK: spirv.FUnordLessThanEqual %arg0, %arg1
func.func @cmpf_ule_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ule, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ugt_f32(
// CHECK: spirv.FUnordGreaterThan %arg0, %arg1
func.func @cmpf_ugt_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ugt, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_uge_f32(
// CHECK: spirv.FUnordGreaterThanEqual %arg0, %arg1
func.func @cmpf_uge_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf uge, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_ord_f32(
// CHECK-COUNT-2: spirv.IsNan
// CHECK: spirv.LogicalOr
// CHECK: spirv.LogicalNot
func.func @cmpf_ord_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ord, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_uno_f32(
// CHECK-COUNT-2: spirv.IsNan
// CHECK: spirv.LogicalOr
// CHECK-NEXT: return
func.func @cmpf_uno_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf uno, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_true_f32(
// CHECK: spirv.Constant true
func.func @cmpf_true_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf true, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @cmpf_false_f32(
// CHECK: spirv.Constant false
func.func @cmpf_false_f32(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf false, %a, %b : f32
  return %r : i1
}

// The default target is SPIR-V 1.0, whose Select needs a condition for each lane.
// CHECK-LABEL: @select(
// CHECK: %[[EACH:.+]] = spirv.CompositeConstruct %arg0, %arg0
// CHECK: spirv.Select %[[EACH]], %arg1, %arg2
func.func @select(%a: i1, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = arith.select %a, %b, %c : vector<2xf32>
  return %r : vector<2xf32>
}
