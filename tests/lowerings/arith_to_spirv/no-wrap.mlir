// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @returned(
// CHECK: spirv.ShiftLeftLogical %arg0, %arg1 {no_signed_wrap, no_unsigned_wrap}
func.func @returned(%a: i32, %b: i32) -> i32 {
  %r = arith.shli %a, %b overflow<nsw, nuw> : i32
  return %r : i32
}

// CHECK-LABEL: @flows_to_return(
// CHECK: spirv.IAdd %arg0, %arg1 {no_signed_wrap}
func.func @flows_to_return(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b overflow<nsw> : i32
  %r = arith.muli %sum, %b : i32
  return %r : i32
}

// In the remaining functions, an overflow leaves something defined.
// CHECK-LABEL: @selected(
// CHECK: spirv.IAdd %{{[a-z0-9]+}}, %{{[a-z0-9]+}} :
func.func @selected(%a: i32, %b: i32, %c: i1) -> i32 {
  %sum = arith.addi %a, %b overflow<nsw> : i32
  %r = arith.select %c, %sum, %a : i32
  return %r : i32
}

// CHECK-LABEL: @other_result(
// CHECK: spirv.IAdd %{{[a-z0-9]+}}, %{{[a-z0-9]+}} :
func.func @other_result(%a: i32, %b: i32) -> (i32, i32) {
  %r = arith.addi %a, %b overflow<nsw> : i32
  %s = arith.xori %a, %b : i32
  return %r, %s : i32, i32
}

// CHECK-LABEL: @other_lane(
// CHECK: spirv.IAdd %{{[a-z0-9]+}}, %{{[a-z0-9]+}} :
func.func @other_lane(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %r = arith.addi %a, %b overflow<nsw> : vector<2xi32>
  return %r : vector<2xi32>
}

// The garbage in the high bits could overflow.
// CHECK-LABEL: @emulated(
// CHECK: spirv.IAdd %{{[a-z0-9]+}}, %{{[a-z0-9]+}} :
func.func @emulated(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b overflow<nuw> : i8
  return %r : i8
}

// CHECK-LABEL: @callee(
// CHECK: spirv.IAdd %{{[a-z0-9]+}}, %{{[a-z0-9]+}} :
func.func @callee(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b overflow<nsw> : i32
  return %r : i32
}

// CHECK-LABEL: @caller(
// CHECK: spirv.Select
func.func @caller(%a: i32, %b: i1) -> i32 {
  %sum = func.call @callee(%a, %a) : (i32, i32) -> i32
  %r = arith.select %b, %sum, %a : i32
  return %r : i32
}

}
