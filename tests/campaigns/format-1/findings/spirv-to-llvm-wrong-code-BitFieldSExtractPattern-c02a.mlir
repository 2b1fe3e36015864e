// RUN: lockstep check %s --pass-pipeline='builtin.module(convert-spirv-to-llvm)'
//
// A reproducer by Lockstep.
// wrong-code: convert-spirv-to-llvm emits wrong code for spirv.BitFieldSExtract
//   pattern: BitFieldSExtractPattern
//   input:   %arg0 = 0, %arg1 = 0, %arg2 = 0
//   allowed: 0
//   interp:  poison
// Stock tools cannot show this fault: a CPU gives an allowed result for this input.
module {
  spirv.func @f(%arg0: i32 {lockstep.input = 0 : i32}, %arg1: i32 {lockstep.input = 0 : i32}, %arg2: i32 {lockstep.input = 0 : i32}) -> i32 "None" {
    %0 = spirv.BitFieldSExtract %arg0, %arg1, %arg2 : i32, i32, i32
    spirv.ReturnValue %0 : i32
  }
}
