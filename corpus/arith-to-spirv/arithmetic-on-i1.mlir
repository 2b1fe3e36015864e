// RUN: mlir-opt %s --convert-arith-to-spirv
// Integer ops on i1 become integer ops on bool.
// MLIR 22.1.8: `spirv.IMul` fails the verifier
func.func @f(%a: i1, %b: i1) -> i1 {
  %r = arith.muli %a, %b : i1
  return %r : i1
}
