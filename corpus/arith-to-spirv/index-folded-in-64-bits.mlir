// RUN: mlir-opt %s --convert-arith-to-spirv
// Constants of type `index` are folded in 64 bits, though the target has 32.
// Input: none
// Right: 3
// MLIR 22.1.8: 1
func.func @f() -> index {
  %a = arith.constant -1 : index
  %b = arith.constant 7 : index
  %r = arith.remui %a, %b : index
  return %r : index
}
