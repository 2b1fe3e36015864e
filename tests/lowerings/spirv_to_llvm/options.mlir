// RUN: lockstep-opt --lockstep-spirv-to-llvm=client-api=OpenCL %s | FileCheck %s
// RUN: lockstep check %s

spirv.module Physical64 OpenCL {
  // CHECK: llvm.mlir.global external @shared() {addr_space = 3 : i32} : f32
  spirv.GlobalVariable @shared : !spirv.ptr<f32, Workgroup>

  // CHECK: llvm.func @local(
  // CHECK: llvm.alloca {{.+}} -> !llvm.ptr{{$}}
  spirv.func @local(%x: i32) -> i32 "None" {
    %slot = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %slot, %x : i32
    %r = spirv.Load "Function" %slot : i32
    spirv.ReturnValue %r : i32
  }
}
