// RUN: mlir-opt %s --convert-spirv-to-llvm
// The rounding mode of `FConvert` is ignored.
// Input: %a = 70000.0
// Right: 65504.0
// MLIR 22.1.8: inf
spirv.func @f(%a: f32) -> f16 "None" {
  %r = spirv.FConvert %a {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
  spirv.ReturnValue %r : f16
}
