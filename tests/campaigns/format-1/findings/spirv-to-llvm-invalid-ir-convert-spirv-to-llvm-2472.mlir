// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-spirv-to-llvm)'
//
// A reproducer by Lockstep.
// invalid-ir: convert-spirv-to-llvm emits invalid IR for spirv.mlir.loop: branch has 1 operands for successor #0, but target block has 0
//   pattern: LoopPattern
// The test passes once the pipeline takes this program.
module {
  spirv.func @f(%arg0: i32 {lockstep.input = 0 : i32}, %arg1: i32 {lockstep.input = 0 : i32}, %arg2: i1 {lockstep.input = false}, %arg3: i32 {lockstep.input = 0 : i32}, %arg4: i32 {lockstep.input = 0 : i32}) -> i32 "None" {
    %0 = spirv.mlir.loop -> i32 {
      spirv.Branch ^bb1(%arg0, %arg1 : i32, i32)
    ^bb1(%1: i32, %2: i32):  // 2 preds: ^bb0, ^bb2
      spirv.BranchConditional %arg2, ^bb2, ^bb3(%2 : i32)
    ^bb2:  // pred: ^bb1
      spirv.Branch ^bb1(%arg3, %arg4 : i32, i32)
    ^bb3(%3: i32):  // pred: ^bb1
      spirv.mlir.merge %3 : i32
    }
    spirv.ReturnValue %0 : i32
  }
}
