// RUN: mlir-opt %s --convert-math-to-spirv
// `isfinite` becomes `IsFinite`, which needs the Kernel capability, on a target without it.
// MLIR 22.1.8: the SPIR-V validator rejects the shader
func.func @f(%a: f32) -> i1 {
  %r = math.isfinite %a : f32
  return %r : i1
}
