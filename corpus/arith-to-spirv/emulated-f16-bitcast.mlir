// RUN: mlir-opt %s --convert-arith-to-spirv
// The bits of an emulated f16 or bf16 are taken from the f32 that holds it. If the target has i16,
// the cast fails the verifier.
// Input: %a = 41.0
// Right: 20768
// MLIR 22.1.8: 0
func.func @f(%a: f16) -> i16 {
  %r = arith.bitcast %a : f16 to i16
  return %r : i16
}
