// RUN: mlir-opt %s --convert-scf-to-spirv
// Without `Int8`, a function that returns an 8-bit float becomes a `spirv.func`, and its return
// stays as it is.
// MLIR 22.1.8: `func.return` fails the verifier
func.func @f(%a: f8E4M3FN) -> f8E4M3FN {
  return %a : f8E4M3FN
}
