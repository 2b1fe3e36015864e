// What counts as an output, and what is no fault.
// RUN: exits-with.sh 1 lockstep check %s --load-pass-plugin %faults_plugin --pass-pipeline plant-fault \
// RUN:   | FileCheck %s --implicit-check-not=error: --implicit-check-not=remark:

// In a function that returns nothing, the unused results are the outputs. The division, which is
// never defined, hides no other op.
// CHECK: error: wrong-code in @returns_nothing: plant-fault emits wrong code for arith.subi
func.func @returns_nothing(%a: i32, %b: i32) {
  %zero = arith.constant 0 : i32
  %0 = arith.divsi %a, %zero : i32
  %1 = arith.subi %a, %b {fault = "swap"} : i32
  return
}

// CHECK: error: wrong-code in @returns_both
func.func @returns_both(%a: i32, %b: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %0 = arith.divsi %a, %zero : i32
  %1 = arith.subi %a, %b {fault = "swap"} : i32
  return %0, %1 : i32, i32
}

// CHECK: error: wrong-code in @repeats_an_operand
// CHECK: input:   %a = {{.*}}, (the repeated operand, varied) =
func.func @repeats_an_operand(%a: i32) {
  %0 = arith.subi %a, %a {fault = "swap"} : i32
  return
}

// A function with results is judged as written, and a - a is right either way.
func.func @returns_a_difference(%a: i32) -> i32 {
  %0 = arith.subi %a, %a {fault = "swap"} : i32
  return %0 : i32
}

// The order of NaNs' payloads is free.
func.func @commutes(%a: f32, %b: f32) -> f32 {
  %0 = arith.addf %a, %b {fault = "swap"} : f32
  return %0 : f32
}

// CHECK: remark: unsupported in @always_poison: any result is allowed on every input
func.func @always_poison(%a: i32) -> i32 {
  %width = arith.constant 32 : i32
  %0 = arith.shli %a, %width : i32
  return %0 : i32
}

// CHECK: remark: unsupported in @never_defined: no input was found on which the function is defined (division by zero)
func.func @never_defined(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.remui %a, %zero : i32
  return %0 : i32
}

// CHECK: remark: unsupported in @empty: the function has no result to compare
func.func @empty() {
  return
}

// CHECK: remark: unsupported in @calls_outside: function @outside has no body
func.func private @outside(i32) -> i32
func.func @calls_outside(%a: i32) -> i32 {
  %0 = func.call @outside(%a) : (i32) -> i32
  return %0 : i32
}

// CHECK: 9 functions: 2 ok, 4 unsupported, 3 wrong-code
