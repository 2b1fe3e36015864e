// RUN: mlir-opt %s --convert-arith-to-llvm
// Device: LLVM 22.1.8's x86 code generator.
// 4286578686 is just below the middle of two bf16 values, so the right result is 4278190080. The
// code gives 4294967296: it rounds to f32 first, which lands on the middle.
func.func @f(%x: i32 {lockstep.input = -8388610 : i32}) -> bf16 {
  %r = arith.uitofp %x : i32 to bf16
  return %r : bf16
}
