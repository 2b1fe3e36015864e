// As with `mlir-opt`'s flags, a pass on functions needs no `func.func(...)` around it.
// RUN: mlir-opt %s --tosa-layerwise-constant-fold='aggressive-reduce-constant=true' --cse > /dev/null
// RUN: lockstep check %s | FileCheck %s
// RUN: lockstep check %s --opt mlir-opt | FileCheck %s
// RUN: lockstep check %s --pass-pipeline cse,tosa-layerwise-constant-fold | FileCheck %s
// CHECK: 1 function: 1 ok

func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.bitwise_not %x : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
