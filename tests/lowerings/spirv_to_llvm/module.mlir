// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: module @unit {
spirv.module @unit Logical GLSL450 {
  // CHECK: llvm.mlir.global private @state() {{.*}} : i32
  spirv.GlobalVariable @state : !spirv.ptr<i32, Private>
  // CHECK: llvm.mlir.global external @buffer() {{.*}} : !llvm.struct<(i32, array<0 x f32>)>
  spirv.GlobalVariable @buffer bind(0, 0)
      : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.rtarray<f32, stride=4> [4])>, StorageBuffer>

  // CHECK: llvm.func @remember(%arg0: i32) attributes {no_inline}
  // CHECK: %[[STATE:.+]] = llvm.mlir.addressof @state
  // CHECK: llvm.store %arg0, %[[STATE]]
  spirv.func @remember(%x: i32) "DontInline" {
    %state = spirv.mlir.addressof @state : !spirv.ptr<i32, Private>
    spirv.Store "Private" %state, %x : i32
    spirv.Return
  }

  // CHECK: llvm.func @twice(%arg0: i32) -> i32 attributes {always_inline}
  spirv.func @twice(%x: i32) -> i32 "Inline|Const" {
    %r = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %r : i32
  }

  // CHECK: llvm.func @pure(%arg0: i32) -> i32 {
  spirv.func @pure(%x: i32) -> i32 "Pure" {
    spirv.ReturnValue %x : i32
  }

  // CHECK: llvm.func @calls(
  // CHECK: %[[TWICE:.+]] = llvm.call @twice(%arg0)
  // CHECK: llvm.call @remember(%[[TWICE]]) : (i32) -> ()
  spirv.func @calls(%x: i32) -> i32 "None" {
    %twice = spirv.FunctionCall @twice(%x) : (i32) -> i32
    spirv.FunctionCall @remember(%twice) : (i32) -> ()
    %state = spirv.mlir.addressof @state : !spirv.ptr<i32, Private>
    %r = spirv.Load "Private" %state : i32
    spirv.ReturnValue %r : i32
  }

  // CHECK: llvm.func @main() attributes {no_inline, optimize_none}
  // CHECK-NOT: spirv.
  spirv.func @main() "OptNoneINTEL" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
