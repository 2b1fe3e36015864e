// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// Fault: the integers that hold a vector of f8 are summed as floats. A vectorized sum of f8 ends in
//   this op.
// Input: %v = [1.0, 2.0]
// Right: 3.0
// MLIR 22.1.8: invalid IR: the operands of llvm.intr.vector.reduce.fadd are no floats
func.func @f(%v: vector<2xf8E4M3FN> {lockstep.input = dense<[1.0, 2.0]> : vector<2xf8E4M3FN>})
    -> f8E4M3FN {
  %r = vector.reduction <add>, %v : vector<2xf8E4M3FN> into f8E4M3FN
  return %r : f8E4M3FN
}
