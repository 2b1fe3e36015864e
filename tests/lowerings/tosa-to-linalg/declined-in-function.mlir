// RUN: not lockstep-opt --pass-pipeline='builtin.module(func.func(lockstep-tosa-to-linalg))' %s 2>&1 | FileCheck %s

tosa.variable @state = dense<1.0> : tensor<2xf32>

// CHECK: error: 'tosa.variable_read' op can be converted only by a pass that runs on its module
func.func @read() -> tensor<2xf32> {
  %r = tosa.variable_read @state : tensor<2xf32>
  return %r : tensor<2xf32>
}
