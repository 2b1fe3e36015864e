// RUN: lockstep-opt --lockstep-arith-to-spirv=use-64bit-index %s | FileCheck %s
// RUN: lockstep check %s

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int64], []>, #spirv.resource_limits<>>} {

// CHECK-LABEL: @index_cast_i32_index(
// CHECK: spirv.SConvert %arg0 : i32 to i64
func.func @index_cast_i32_index(%a: i32) -> index {
  %r = arith.index_cast %a : i32 to index
  return %r : index
}

// CHECK-LABEL: @wide_constant(
// CHECK: spirv.Constant 4294967296 : i64
func.func @wide_constant() -> index {
  %r = arith.constant 4294967296 : index
  return %r : index
}

}
