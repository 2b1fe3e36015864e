// RUN: mlir-opt %s --convert-spirv-to-llvm
// The values that leave a loop or a selection are branched to a block without arguments.
// MLIR 22.1.8: the branch fails the verifier
spirv.func @f(%a: i32, %again: i1) -> i32 "None" {
  %never = spirv.Constant false
  %r = spirv.mlir.loop -> i32 {
    spirv.Branch ^header(%again : i1)
  ^header(%go: i1):
    spirv.BranchConditional %go, ^body, ^merge(%a : i32)
  ^body:
    spirv.Branch ^header(%never : i1)
  ^merge(%m: i32):
    spirv.mlir.merge %m : i32
  }
  spirv.ReturnValue %r : i32
}
