// RUN: mlir-opt %s --convert-arith-to-spirv
// An f16 that is held in an f32 is never rounded to f16.
// Input: %a = 32752.0, %b = 62.5
// Right: 32688.0
// MLIR 22.1.8: 32689.5
func.func @f(%a: f16, %b: f16) -> f16 {
  %r = arith.subf %a, %b : f16
  return %r : f16
}
