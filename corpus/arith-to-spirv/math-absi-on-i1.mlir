// RUN: mlir-opt %s --convert-math-to-spirv
// `absi` on i1 becomes an integer op on bool.
// MLIR 22.1.8: `spirv.GL.SAbs` fails the verifier
func.func @f(%a: i1) -> i1 {
  %r = math.absi %a : i1
  return %r : i1
}
