// A kernel's dense output may have compound subscripts, as it has once loops are split into blocks.
// RUN: lockstep run %s --function spread --input '[[1, 0], [3, 4]]' --input '[10, 20, 30, 40, 50]' \
// RUN:   | FileCheck %s --check-prefix=SPREAD
// SPREAD: dense<[11, 20, 30, 43, 54]> : tensor<5xi32>
// RUN: not lockstep run %s --function spread --input '[[1, 0], [3, 4]]' --input '[10, 20, 30, 40]' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SHORT
// SHORT: an index is out of bounds

// So a fault of the pass that splits them does not go to the next one.
// RUN: exits-with.sh 1 lockstep check %corpus/sparse-vectorize/index-in-blocks.mlir --jobs 1 \
// RUN:   --backend interp | FileCheck %s --check-prefix=BLAME
// BLAME: sparse-reinterpret-map emits wrong code

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

func.func @spread(%a: tensor<2x2xi32, #rows>, %y: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 3 + j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xi32, #rows>) outs(%y : tensor<?xi32>) {
  ^bb0(%entry: i32, %old: i32):
    %new = arith.addi %old, %entry : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
