// RUN: mlir-opt %s --convert-spirv-to-llvm
// The block arguments of a loop or a selection keep their SPIR-V types.
// MLIR 22.1.8: `llvm.br` fails the verifier
spirv.func @f(%a: !spirv.array<2 x i32>, %again: i1) -> i1 "None" {
  %never = spirv.Constant false
  spirv.mlir.loop {
    spirv.Branch ^header(%a, %again : !spirv.array<2 x i32>, i1)
  ^header(%carried: !spirv.array<2 x i32>, %go: i1):
    spirv.BranchConditional %go, ^body, ^merge
  ^body:
    spirv.Branch ^header(%carried, %never : !spirv.array<2 x i32>, i1)
  ^merge:
    spirv.mlir.merge
  }
  spirv.ReturnValue %again : i1
}
