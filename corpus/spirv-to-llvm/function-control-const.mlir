// RUN: mlir-opt %s --convert-spirv-to-llvm
// The controls `Const` and `Pure` become attributes that LLVM no longer has for functions.
// MLIR 22.1.8: LLVM's verifier rejects `readnone`
spirv.func @f(%a: i32) -> i32 "Const" {
  %r = spirv.Not %a : i32
  spirv.ReturnValue %r : i32
}
