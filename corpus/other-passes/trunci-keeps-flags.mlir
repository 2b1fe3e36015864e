// RUN: mlir-opt %s --canonicalize
// Fault: the merged op keeps `nuw`, which then also covers the bits that the first op was free to
//   drop.
// Input: %x = 65536
// Right: 0
// MLIR 22.1.8: poison
func.func @f(%x: i32 {lockstep.input = 65536 : i32}) -> i8 {
  %half = arith.trunci %x : i32 to i16
  %r = arith.trunci %half overflow<nuw> : i16 to i8
  return %r : i8
}
