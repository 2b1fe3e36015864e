// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: SwiftShader (Subzero).
// For true the right result is 8.0. The device gives 1.0: where a GLSL function of a constant meets
// another constant after a branch, it takes the other one whichever way the branch went.
spirv.func @f(%c: i1 {lockstep.input = true}) -> f32 "None" {
  %one = spirv.Constant 1.0 : f32
  %three = spirv.Constant 3.0 : f32
  %power = spirv.GL.Exp2 %three : f32
  %r = spirv.mlir.selection -> f32 {
    spirv.BranchConditional %c, ^then, ^else
  ^then:
    spirv.Branch ^merge(%power : f32)
  ^else:
    spirv.Branch ^merge(%one : f32)
  ^merge(%m: f32):
    spirv.mlir.merge %m : f32
  }
  spirv.ReturnValue %r : f32
}
