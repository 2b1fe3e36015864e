// A sparse literal can stand for a dense tensor, of `index` too.
// RUN: lockstep run %s | FileCheck %s
// CHECK: dense<{{\[}}[0, 7, 0], [9, 0, 0]]> : tensor<2x3xindex>

func.func @f() -> tensor<2x3xindex> {
  %r = arith.constant sparse<[[1, 0], [0, 1]], [9, 7]> : tensor<2x3xindex>
  return %r : tensor<2x3xindex>
}
