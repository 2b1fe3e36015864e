// RUN: mlir-opt %s --convert-arith-to-llvm
// Device: LLVM 22.1.8's x86 code generator.
// The difference overflows and is poison, which only a divisor of -1 may make undefined. At -O2 the
// code takes its sign bit for clear, and extends it with zeros. The quotient then does not fit.
func.func @f(%x: i32 {lockstep.input = 2 : i32}, %y: i32 {lockstep.input = 1 : i32}) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %less = arith.subi %one, %x overflow<nsw, nuw> : i32
  %r = arith.remsi %less, %y : i32
  return %r, %y : i32, i32
}
