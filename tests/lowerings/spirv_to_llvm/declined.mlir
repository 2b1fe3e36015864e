// RUN: not lockstep-opt --split-input-file --lockstep-spirv-to-llvm %s 2>&1 | FileCheck %s

// CHECK: error: cannot convert 'spirv.func': unsupported type !spirv.array<2 x f32, stride=16>
spirv.func @padded_array(%a: !spirv.array<2 x f32, stride=16>) "None" {
  spirv.Return
}

// -----

// CHECK: error: cannot convert 'spirv.Undef': unsupported type !spirv.struct
spirv.func @padded_struct() "None" {
  %r = spirv.Undef : !spirv.struct<(i32 [0], i32 [16])>
  spirv.Return
}

// -----

// CHECK: error: cannot convert 'spirv.ConvertSToF': only the default rounding mode
spirv.func @rounding(%x: i32) -> f32 "None" {
  %r = spirv.ConvertSToF %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : i32 to f32
  spirv.ReturnValue %r : f32
}

// -----

// CHECK: error: cannot convert 'spirv.ConvertFToS': saturation is not supported
spirv.func @saturation(%x: f32) -> i32 "None" {
  %r = spirv.ConvertFToS %x {saturated_conversion} : f32 to i32
  spirv.ReturnValue %r : i32
}

// -----

// CHECK: error: cannot convert 'spirv.GL.Cross': the operands must have three components
spirv.func @cross(%x: vector<2xf32>) -> vector<2xf32> "None" {
  %r = spirv.GL.Cross %x, %x : vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// -----

// CHECK: error: cannot convert 'spirv.CL.erf': another symbol hides the C library's 'erff'
spirv.func @erff(%x: f32) -> f32 "None" {
  %r = spirv.CL.erf %x : f32
  spirv.ReturnValue %r : f32
}

// -----

// CHECK: error: cannot convert 'spirv.mlir.selection': the enclosing region cannot hold more
func.func @selection_in_scf(%c: i1) {
  scf.if %c {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^merge, ^merge
    ^merge:
      spirv.mlir.merge
    }
  }
  return
}

// -----

// CHECK: error: cannot convert 'spirv.ExecutionMode': mode DenormFlushToZero is not supported
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "DenormFlushToZero", 32
}

// -----

// CHECK: error: failed to legalize operation 'spirv.ControlBarrier'
spirv.func @barrier() "None" {
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
  spirv.Return
}
