// RUN: mlir-opt %s --convert-spirv-to-llvm
// Where both arms of a selection return, its `spirv.mlir.merge` is left behind in the function.
// MLIR 22.1.8: `spirv.mlir.merge` fails the verifier
spirv.func @f(%c: i1, %a: i32, %b: i32) -> i32 "None" {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^then, ^else
  ^then:
    spirv.ReturnValue %a : i32
  ^else:
    spirv.ReturnValue %b : i32
  ^merge:
    spirv.mlir.merge
  }
  spirv.ReturnValue %a : i32
}
