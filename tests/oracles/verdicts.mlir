// Each way in which a pass can fail gets its verdict, and the other functions go on.
// RUN: exits-with.sh 1 lockstep check %s --load-pass-plugin %faults_plugin \
// RUN:   --pass-pipeline 'builtin.module(cse,plant-fault,symbol-dce)' --timeout 1 --memory 1024 | FileCheck %s

// The same through an outside tool.
// RUN: exits-with.sh 1 lockstep check %s --opt mlir-opt --load-pass-plugin %faults_plugin \
// RUN:   --pass-pipeline 'cse,plant-fault' --function swapped | FileCheck %s --check-prefix=SWAPPED
// RUN: exits-with.sh 1 lockstep check %s --opt mlir-opt --load-pass-plugin %faults_plugin \
// RUN:   --pass-pipeline 'cse,plant-fault' --function crashes | FileCheck %s --check-prefix=CRASHES
// RUN: exits-with.sh 1 lockstep check %s --opt mlir-opt --load-pass-plugin %faults_plugin \
// RUN:   --pass-pipeline 'plant-fault' --function invalid | FileCheck %s --check-prefix=INVALID
// SWAPPED: wrong-code in @swapped: plant-fault emits wrong code
// CRASHES: crash in @crashes: plant-fault crashes
// INVALID: invalid-ir in @invalid: plant-fault emits invalid IR for arith.addi

// Nothing but the JSON goes to standard output, whatever a pass prints.
// RUN: lockstep check %s --load-pass-plugin %faults_plugin --pass-pipeline plant-fault \
// RUN:   --function prints --json - 2>/dev/null | python3 -m json.tool | FileCheck %s --check-prefix=JSON
// JSON: "format": 1
// JSON: "function": "prints"
// JSON: "ops": [
// JSON-NEXT: "arith.addi"
// JSON: "verdict": "ok"
// JSON: "checks": 65536
// JSON: "constrained_share": 1
// JSON: "defined_share": 1
// JSON: "programs": 1

// Unsupported is never ok.
// RUN: exits-with.sh 2 lockstep check %s --load-pass-plugin %faults_plugin --pass-pipeline plant-fault \
// RUN:   --function declines | FileCheck %s --check-prefix=NOTHING
// NOTHING: nothing could be checked

func.func @swapped(%a: i1, %b: i1) -> i32 {
  %x = arith.extui %a : i1 to i32
  %y = arith.extui %b : i1 to i32
  // CHECK:      verdicts.mlir:[[@LINE+8]]:8: error: wrong-code in @swapped: plant-fault emits wrong code for arith.subi
  // CHECK-NEXT: %r = arith.subi %x, %y
  // CHECK-NEXT: input:   %a = true, %b = false
  // CHECK-NEXT: allowed: 1
  // CHECK-NEXT: interp:  -1
  // CHECK-NEXT: cpu -O0: -1
  // CHECK-NEXT: cpu -O2: -1
  // CHECK-NEXT: vulkan:  -1
  %r = arith.subi %x, %y {fault = "swap"} : i32
  return %r : i32
}

// Poison is wrong even though the hardware gives the right value.
// CHECK:      wrong-code in @poisoned
// CHECK:      allowed: [[SUM:-?[0-9]+]]
// CHECK-NEXT: interp:  poison
// CHECK-NEXT: cpu -O0: [[SUM]]
func.func @poisoned(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b {fault = "nsw"} : i32
  return %r : i32
}

// CHECK: crash in @crashes: plant-fault crashes: Segmentation fault
func.func @crashes(%a: i32) -> i32 {
  %r = arith.addi %a, %a {fault = "crash"} : i32
  return %r : i32
}

// CHECK: timeout in @hangs: plant-fault gives no result within 1 s
func.func @hangs(%a: i32) -> i32 {
  %r = arith.addi %a, %a {fault = "hang"} : i32
  return %r : i32
}

// CHECK: {{crash|timeout}} in @eats_memory: plant-fault
func.func @eats_memory(%a: i32) -> i32 {
  %r = arith.addi %a, %a {fault = "eat"} : i32
  return %r : i32
}

// CHECK: timeout in @spins: plant-fault emits code that does not finish
func.func @spins(%a: i32) -> i32 {
  %r = arith.addi %a, %a {fault = "spin"} : i32
  return %r : i32
}

// CHECK: invalid-ir in @invalid: plant-fault emits invalid IR for arith.addi
func.func @invalid(%a: i32) -> i32 {
  %r = arith.addi %a, %a {fault = "invalid"} : i32
  return %r : i32
}

// CHECK: unsupported in @declines: plant-fault declines: this op is declined
func.func @declines(%a: i32) -> i32 {
  %r = arith.addi %a, %a {fault = "decline"} : i32
  return %r : i32
}

// The input that divides by zero is reported, and never runs on a backend.
// CHECK:      wrong-code in @undefined
// CHECK:      %b = 0
// CHECK:      interp:  undefined behaviour in arith.divui: division by zero
// CHECK-NOT:  cpu
func.func @undefined(%a: i32, %b: i32) -> i32 {
  %r = arith.xori %a, %b {fault = "divide"} : i32
  return %r : i32
}

// CHECK-NOT: noise
// CHECK: 10 functions: 1 ok, 1 unsupported, 3 wrong-code
func.func @prints(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b {fault = "print"} : i8
  return %r : i8
}
