// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s

// Each op is converted for the nearest target, which may lie below the op that the pass runs on.

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int8], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @native(
// CHECK: spirv.IAdd %{{.+}} : i8
func.func @native(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b : i8
  return %r : i8
}

}

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @emulated(
// CHECK: spirv.IAdd %{{.+}} : i32
func.func @emulated(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b : i8
  return %r : i8
}

}
