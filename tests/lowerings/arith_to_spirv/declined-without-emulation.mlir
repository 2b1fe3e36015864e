// RUN: not lockstep-opt --split-input-file %s 2>&1 \
// RUN:   --lockstep-arith-to-spirv='emulate-lt-32-bit-scalar-types=0 emulate-unsupported-float-types=0' \
// RUN:   | FileCheck %s

// CHECK: error: cannot convert 'arith.trunci': unsupported type i8
func.func @trunci_i32_i8(%a: i32) -> i8 {
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}

// -----

// CHECK: error: cannot convert 'arith.trunci': unsupported type i13
func.func @trunci_i32_i13(%a: i32) -> i13 {
  %r = arith.trunci %a : i32 to i13
  return %r : i13
}

// -----

// CHECK: error: cannot convert 'arith.constant': unsupported type f8E5M2
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int8], []>, #spirv.resource_limits<>>} {
func.func @byte_float() -> f8E5M2 {
  %r = arith.constant 2.0 : f8E5M2
  return %r : f8E5M2
}
}
