// RUN: mlir-opt %s --convert-spirv-to-llvm
// Operands of type si32 or ui32 reach LLVM ops without being converted to signless.
// MLIR 22.1.8: `llvm.icmp` fails the verifier
spirv.func @f(%a: ui32, %b: ui32) -> i1 "None" {
  %r = spirv.ULessThan %a, %b : ui32
  spirv.ReturnValue %r : i1
}
