// RUN: mlir-opt %s --convert-arith-to-spirv
// The bits that an emulated i16 overflows into are not cleared for unsigned ops.
// Input: %a = -12, %b = 9, %c = 2
// Right: 14848
// MLIR 22.1.8: -1536
func.func @f(%a: i16, %b: i16, %c: i16) -> i16 {
  %s = arith.shli %a, %b : i16
  %r = arith.shrui %s, %c : i16
  return %r : i16
}
