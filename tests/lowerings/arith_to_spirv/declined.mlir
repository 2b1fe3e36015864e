// RUN: not lockstep-opt --split-input-file --lockstep-arith-to-spirv %s 2>&1 | FileCheck %s

// CHECK: error: failed to legalize operation 'arith.addi'
func.func @addi_i64(%a: i64, %b: i64) -> i64 {
  %r = arith.addi %a, %b : i64
  return %r : i64
}

// -----

// CHECK: error: cannot convert 'arith.extf': unsupported type f64
func.func @extf_f32_f64(%a: f32) -> f64 {
  %r = arith.extf %a : f32 to f64
  return %r : f64
}

// -----

// CHECK: error: cannot convert 'arith.muli': unsupported type vector<8xi32>
func.func @muli_v8xi32(%a: vector<8xi32>, %b: vector<8xi32>) -> vector<8xi32> {
  %r = arith.muli %a, %b : vector<8xi32>
  return %r : vector<8xi32>
}

// -----

// CHECK: error: cannot convert 'arith.addi': a tensor can only be a constant
func.func @tensor(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = arith.addi %a, %b : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: cannot convert 'arith.addf': an 8-bit float can only be
func.func @addf_f8E5M2(%a: f8E5M2, %b: f8E5M2) -> f8E5M2 {
  %r = arith.addf %a, %b : f8E5M2
  return %r : f8E5M2
}

// -----

// CHECK: error: cannot convert 'arith.constant': the value does not fit the index type
func.func @wide_index() -> index {
  %r = arith.constant 4294967296 : index
  return %r : index
}

// -----

// CHECK: error: cannot convert 'arith.truncf': SPIR-V cannot round to f32 with ties away
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<>>} {
func.func @truncf_f64_f32_to_nearest_away(%a: f64) -> f32 {
  %r = arith.truncf %a to_nearest_away : f64 to f32
  return %r : f32
}
}
