// RUN: lockstep check --backend vulkan --pass-pipeline 'builtin.module(symbol-dce)' %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

// CHECK: unsupported in @blocks: vulkan: shaders need structured control flow
func.func @blocks(%c: i1, %x: i32, %y: i32) -> i32 {
  spirv.BranchConditional %c, ^join(%x : i32), ^other
^other:
  spirv.Branch ^join(%y : i32)
^join(%r: i32):
  return %r : i32
}

// CHECK: unsupported in @wide: vulkan: a shader cannot hold i48 among tensors
func.func @wide(%a: tensor<2xi48>) -> tensor<2xi48> {
  %r = arith.addi %a, %a : tensor<2xi48>
  return %r : tensor<2xi48>
}

// CHECK: unsupported in @erf: vulkan: 'math.erf' is left over
func.func @erf(%x: f32) -> f32 {
  %r = math.erf %x : f32
  return %r : f32
}

// CHECK: unsupported in @recursive: vulkan: shaders have no recursion
func.func @recursive(%again: i1) -> i1 {
  %r = scf.if %again -> i1 {
    %false = arith.xori %again, %again : i1
    %inner = func.call @recursive(%false) : (i1) -> i1
    scf.yield %inner : i1
  } else {
    scf.yield %again : i1
  }
  return %r : i1
}

// CHECK: unsupported in @large: vulkan: the program is too large for a shader
func.func @large(%a: tensor<140000xi32>) -> tensor<140000xi32> {
  %r = arith.addi %a, %a : tensor<140000xi32>
  return %r : tensor<140000xi32>
}

// MLIR's serializer cannot take an empty construct, so it must never see one.
// CHECK: 6 functions: 1 ok, 5 unsupported
spirv.func @empty_constructs(%x: i32) -> i32 "None" {
  spirv.mlir.selection {
  }
  spirv.mlir.loop {
  }
  spirv.ReturnValue %x : i32
}
