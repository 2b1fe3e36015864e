// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @iequal(
// CHECK: llvm.icmp "eq" %arg0, %arg1
spirv.func @iequal(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.IEqual %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @inot_equal(
// CHECK: llvm.icmp "ne" %arg0, %arg1
spirv.func @inot_equal(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.INotEqual %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @sless_than(
// CHECK: llvm.icmp "slt" %arg0, %arg1
spirv.func @sless_than(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.SLessThan %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @sless_than_equal(
// CHECK: llvm.icmp "sle" %arg0, %arg1
spirv.func @sless_than_equal(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.SLessThanEqual %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @sgreater_than(
// CHECK: llvm.icmp "sgt" %arg0, %arg1
spirv.func @sgreater_than(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.SGreaterThan %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @sgreater_than_equal(
// CHECK: llvm.icmp "sge" %arg0, %arg1
spirv.func @sgreater_than_equal(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.SGreaterThanEqual %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @uless_than(
// CHECK: llvm.icmp "ult" %arg0, %arg1
spirv.func @uless_than(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.ULessThan %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @uless_than_equal(
// CHECK: llvm.icmp "ule" %arg0, %arg1
spirv.func @uless_than_equal(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.ULessThanEqual %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ugreater_than(
// CHECK: llvm.icmp "ugt" %arg0, %arg1
spirv.func @ugreater_than(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.UGreaterThan %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ugreater_than_equal(
// CHECK: llvm.icmp "uge" %arg0, %arg1
spirv.func @ugreater_than_equal(%a: i8, %b: i8) -> i1 "None" {
  %r = spirv.UGreaterThanEqual %a, %b : i8
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @logical_equal(
// CHECK: llvm.icmp "eq" %arg0, %arg1
spirv.func @logical_equal(%a: i1, %b: i1) -> i1 "None" {
  %r = spirv.LogicalEqual %a, %b : i1
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @logical_not_equal(
// CHECK: llvm.icmp "ne" %arg0, %arg1
spirv.func @logical_not_equal(%a: vector<2xi1>, %b: vector<2xi1>) -> vector<2xi1> "None" {
  %r = spirv.LogicalNotEqual %a, %b : vector<2xi1>
  spirv.ReturnValue %r : vector<2xi1>
}

// CHECK-LABEL: llvm.func @ford_equal(
// CHECK: llvm.fcmp "oeq" %arg0, %arg1
spirv.func @ford_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FOrdEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ford_not_equal(
// CHECK: llvm.fcmp "one" %arg0, %arg1
spirv.func @ford_not_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FOrdNotEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ford_less_than(
// CHECK: llvm.fcmp "olt" %arg0, %arg1
spirv.func @ford_less_than(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FOrdLessThan %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ford_less_than_equal(
// CHECK: llvm.fcmp "ole" %arg0, %arg1
spirv.func @ford_less_than_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FOrdLessThanEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ford_greater_than(
// CHECK: llvm.fcmp "ogt" %arg0, %arg1
spirv.func @ford_greater_than(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FOrdGreaterThan %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ford_greater_than_equal(
// CHECK: llvm.fcmp "oge" %arg0, %arg1
spirv.func @ford_greater_than_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FOrdGreaterThanEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @funord_equal(
// CHECK: llvm.fcmp "ueq" %arg0, %arg1
spirv.func @funord_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FUnordEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @funord_not_equal(
// CHECK: llvm.fcmp "une" %arg0, %arg1
spirv.func @funord_not_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FUnordNotEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @funord_less_than(
// CHECK: llvm.fcmp "ult" %arg0, %arg1
spirv.func @funord_less_than(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FUnordLessThan %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @funord_less_than_equal(
// CHECK: llvm.fcmp "ule" %arg0, %arg1
spirv.func @funord_less_than_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FUnordLessThanEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @funord_greater_than(
// CHECK: llvm.fcmp "ugt" %arg0, %arg1
spirv.func @funord_greater_than(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FUnordGreaterThan %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @funord_greater_than_equal(
// CHECK: llvm.fcmp "uge" %arg0, %arg1
spirv.func @funord_greater_than_equal(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.FUnordGreaterThanEqual %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @ordered(
// CHECK: llvm.fcmp "ord" %arg0, %arg1
spirv.func @ordered(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.Ordered %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @unordered(
// CHECK: llvm.fcmp "uno" %arg0, %arg1
spirv.func @unordered(%a: f32, %b: f32) -> i1 "None" {
  %r = spirv.Unordered %a, %b : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @is_nan(
// CHECK: llvm.fcmp "uno" %arg0, %arg0
spirv.func @is_nan(%a: f16) -> i1 "None" {
  %r = spirv.IsNan %a : f16
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @is_inf(
// CHECK: %[[ABS:.+]] = llvm.intr.fabs(%arg0)
// CHECK: %[[INF:.+]] = llvm.mlir.constant(0x7F800000
// CHECK: llvm.fcmp "oeq" %[[ABS]], %[[INF]]
spirv.func @is_inf(%a: f32) -> i1 "None" {
  %r = spirv.IsInf %a : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @is_finite(
// CHECK: %[[ABS:.+]] = llvm.intr.fabs(%arg0)
// CHECK: %[[INF:.+]] = llvm.mlir.constant(0x7F800000
// CHECK: llvm.fcmp "olt" %[[ABS]], %[[INF]]
spirv.func @is_finite(%a: f32) -> i1 "None" {
  %r = spirv.IsFinite %a : f32
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @select(
// CHECK: llvm.select %arg0, %arg1, %arg2 : i1, vector<3xf32>
spirv.func @select(%a: i1, %b: vector<3xf32>, %c: vector<3xf32>) -> vector<3xf32> "None" {
  %r = spirv.Select %a, %b, %c : i1, vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}
