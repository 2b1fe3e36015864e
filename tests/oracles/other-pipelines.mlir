// Pipelines that end in the LLVM dialect.
// RUN: exits-with.sh 1 lockstep check %s --backend interp,cpu --pass-pipeline \
// RUN:   convert-scf-to-cf,convert-math-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts \
// RUN:   | FileCheck %s --implicit-check-not=error:

// Rounding twice misses the exact result by more than 1 ULP, but is how the op is defined.
func.func @rsqrt(%x: f16) -> f16 {
  %r = math.rsqrt %x : f16
  return %r : f16
}

// Several results are interpreted too, so the pass that cuts the selector to 32 bits is named.
// CHECK: error: wrong-code in @selector: convert-scf-to-cf emits wrong code
// CHECK: interp:
func.func @selector(%i: index {lockstep.input = 4294967296 : index}, %a: i8, %b: i8) -> (i8, i8) {
  %r:2 = scf.index_switch %i -> i8, i8
  case 0 {
    scf.yield %a, %b : i8, i8
  }
  default {
    scf.yield %b, %a : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

// The C library's cube root is 3 ULP off here, so the backend brings its own.
func.func @cbrt(%x: f64 {lockstep.input = 1.903031235287581e-29 : f64}) -> f64 {
  %r = math.cbrt %x : f64
  return %r : f64
}
