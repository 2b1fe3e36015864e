// RUN: mlir-opt %s --arith-expand
// Fault: the -1 that is added to round down is not extended by its sign past 64 bits.
// Input: %a = -1, %b = 3
// Right: -1
// MLIR 22.1.8: 18446744073709551615
func.func @f(%a: i128 {lockstep.input = -1 : i128}, %b: i128 {lockstep.input = 3 : i128}) -> i128 {
  %r = arith.floordivsi %a, %b : i128
  return %r : i128
}
