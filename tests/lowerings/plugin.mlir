// RUN: mlir-opt --load-pass-plugin=%lockstep_plugin %s \
// RUN:   --pass-pipeline='builtin.module(lockstep-arith-to-spirv,lockstep-spirv-to-llvm)' \
// RUN:   | FileCheck %s

// CHECK-LABEL: func.func @both_passes(
// CHECK: %[[SUM:.+]] = llvm.add %arg0, %arg1 : i32
// CHECK: return %[[SUM]]
func.func @both_passes(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}
