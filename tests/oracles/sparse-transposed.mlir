// RUN: lockstep check %s --pass-pipeline 'sparsifier{enable-runtime-library=false}' --backend interp,cpu | FileCheck %s
// CHECK: 1 function: 1 ok

// %a is copied into the output's order. Its dense level then stores a zero in the absent row, and
// that times infinity is NaN, as it is on dense tensors.
#Rows = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : dense)}>
#Columns = #sparse_tensor.encoding<{map = (i, j) -> (j : compressed, i : compressed)}>
#each = affine_map<(i, j) -> (i, j)>
func.func @f(%a: tensor<2x1xf32, #Rows> {lockstep.input = sparse<0, 1.0> : tensor<2x1xf32>},
             %b: tensor<2x1xf32> {lockstep.input = dense<0x7F800000> : tensor<2x1xf32>})
    -> tensor<2x1xf32, #Columns> {
  %empty = tensor.empty() : tensor<2x1xf32, #Columns>
  %r = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2x1xf32, #Rows>, tensor<2x1xf32>) outs(%empty : tensor<2x1xf32, #Columns>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %product = arith.mulf %x, %y : f32
    linalg.yield %product : f32
  } -> tensor<2x1xf32, #Columns>
  return %r : tensor<2x1xf32, #Columns>
}
