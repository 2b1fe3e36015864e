// RUN: mlir-opt %s --convert-arith-to-llvm
// Fault: the op becomes a constrained intrinsic, whose rounding mode sets nothing. LLVM's reference
//   calls a mode other than the environment's undefined, and the code rounds to nearest.
// Input: %x = 70000.0
// Right: 65504.0
// MLIR 22.1.8: inf
func.func @f(%x: f32 {lockstep.input = 70000.0 : f32}) -> f16 {
  %r = arith.truncf %x toward_zero : f32 to f16
  return %r : f16
}
