// A result's shape may depend on the input, and 3 by 9 is not 9 by 3.
// RUN: lockstep check %s --pass-pipeline cse --backend interp,cpu | FileCheck %s
// CHECK: 1 function: 1 ok

func.func @f(%rows: index, %columns: index, %value: i32) -> tensor<?x?xi32> {
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xi32>
  %r = linalg.fill ins(%value : i32) outs(%empty : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
