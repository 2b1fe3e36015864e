// RUN: mlir-opt %s --convert-math-to-llvm
// Device: LLVM 22.1.8's x86 code generator.
// 136 * 136 is the middle of two bf16 values, and the tiny addend puts the sum above it, so the right
// result is 18560. The code gives 18432: it rounds to a wider format first, which loses the addend.
func.func @f(%x: bf16 {lockstep.input = 136.0 : bf16}, %y: bf16 {lockstep.input = 0x0001 : bf16}) -> bf16 {
  %r = math.fma %x, %x, %y : bf16
  return %r : bf16
}
