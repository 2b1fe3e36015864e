// RUN: mlir-opt %s --convert-math-to-spirv
// A vector of 8-bit floats is held in integers, to which float ops are then applied. The same
// happens in `convert-arith-to-spirv`.
// MLIR 22.1.8: `spirv.GL.FAbs` fails the verifier
func.func @f(%a: vector<2xf8E4M3FN>) -> vector<2xf8E4M3FN> {
  %r = math.absf %a : vector<2xf8E4M3FN>
  return %r : vector<2xf8E4M3FN>
}
