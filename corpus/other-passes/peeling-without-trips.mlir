// RUN: mlir-opt %s --scf-for-loop-peeling
// Fault: if the upper bound is below the lower, the peeled last trip starts below both, and so
//   runs.
// Input: %from = 1, %to = 0, %step = 3
// Right: 0
// MLIR 22.1.8: 1
func.func @f(%from: index {lockstep.input = 1 : index}, %to: index {lockstep.input = 0 : index},
             %step: index {lockstep.input = 3 : index}) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %from to %to step %step iter_args(%count = %zero) -> index {
    %next = arith.addi %count, %one : index
    scf.yield %next : index
  }
  return %r : index
}
