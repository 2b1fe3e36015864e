// RUN: mlir-opt %s --convert-scf-to-spirv
// The arguments of a function's blocks get wider types, but the branches to them are left alone.
// MLIR 22.1.8: `cf.br` fails the verifier
func.func @f(%a: i8) -> i8 {
  cf.br ^next(%a : i8)
^next(%r: i8):
  return %r : i8
}
