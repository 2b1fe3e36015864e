// RUN: mlir-opt %s --convert-arith-to-spirv
// `fptosi` out of range is poison, which a select drops, but `ConvertFToS` out of range is
// undefined behaviour.
// Input: %a = 1.0e10, %b = 7, %c = false
// Right: 7
// MLIR 22.1.8: undefined behaviour
func.func @f(%a: f32, %b: i32, %c: i1) -> i32 {
  %i = arith.fptosi %a : f32 to i32
  %r = arith.select %c, %i, %b : i32
  return %r : i32
}
