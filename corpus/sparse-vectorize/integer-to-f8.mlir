// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-llvm)'
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)'
// Fault: an f8 is held in an i8, which is then made the result of llvm.sitofp. The pass leaves
//   addf of f8 as it is. The sparsifier pipeline has the same pattern in convert-to-llvm.
// Input: %a = 3
// Right: 3.0
// MLIR 22.1.8: invalid IR: the result of llvm.sitofp is no float
func.func @f(%a: i32 {lockstep.input = 3 : i32}) -> f8E4M3FN {
  %r = arith.sitofp %a : i32 to f8E4M3FN
  return %r : f8E4M3FN
}
