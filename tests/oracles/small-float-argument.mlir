// LLVM takes an 8-bit float as its bits, which the interpreter must not be given as a number.
// RUN: lockstep check %s --pass-pipeline='sparsifier{enable-runtime-library=false}' --backend interp,cpu \
// RUN:   | FileCheck %s
// CHECK: 1 function: 1 ok

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#same = affine_map<(i) -> (i)>
func.func @fill(%value: f8E5M2, %a: tensor<4xi32, #sparse>, %y: tensor<4xf8E5M2>) -> tensor<4xf8E5M2> {
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32, #sparse>) outs(%y : tensor<4xf8E5M2>) {
  ^bb0(%entry: i32, %old: f8E5M2):
    %new = sparse_tensor.unary %entry : i32 to f8E5M2
      present = {
      ^bb0(%stored: i32):
        sparse_tensor.yield %value : f8E5M2
      }
      absent = {
        sparse_tensor.yield %value : f8E5M2
      }
    linalg.yield %new : f8E5M2
  } -> tensor<4xf8E5M2>
  return %r : tensor<4xf8E5M2>
}
