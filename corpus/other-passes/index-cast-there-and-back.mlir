// RUN: mlir-opt %s --canonicalize
// Fault: the two casts cancel, although the first drops bits.
// Input: %x = 4294967296
// Right: 0
// MLIR 22.1.8: 4294967296
func.func @f(%x: index {lockstep.input = 4294967296 : index}) -> index {
  %narrow = arith.index_cast %x : index to i32
  %r = arith.index_cast %narrow : i32 to index
  return %r : index
}
