// Programs that share a shader keep their own verdicts.
// RUN: not lockstep check --jobs 1 --backend vulkan --pass-pipeline \
// RUN:   'builtin.module(lockstep-arith-to-spirv,convert-math-to-spirv,reconcile-unrealized-casts)' \
// RUN:   %s 2>&1 | FileCheck %s --implicit-check-not=error:

func.func @before(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y : i32
  return %r : i32
}

// Only a kernel has IsFinite.
// CHECK: error: invalid-ir in @invalid: {{.*}}the SPIR-V validator
func.func @invalid(%x: f32) -> i1 {
  %r = math.isfinite %x : f32
  return %r : i1
}

// CHECK: 3 functions: 2 ok, 1 invalid-ir
func.func @after(%x: vector<3xi32>) -> (vector<3xi32>, vector<3xi32>) {
  %r = arith.muli %x, %x : vector<3xi32>
  return %r, %x : vector<3xi32>, vector<3xi32>
}
