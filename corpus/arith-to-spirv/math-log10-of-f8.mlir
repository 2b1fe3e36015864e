// RUN: mlir-opt %s --convert-math-to-spirv
// `log10` crashes on an 8-bit float, which is held in an integer.
// MLIR 22.1.8: crashes
func.func @f(%a: f8E5M2) -> f8E5M2 {
  %r = math.log10 %a : f8E5M2
  return %r : f8E5M2
}
