// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification --lockstep-sparse-vectorize \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not=vector
// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification --lockstep-sparse-vectorize=vl=1 | FileCheck %s --check-prefix=ONE
// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification --lockstep-sparse-vectorize='vl=4 enable-vla-vectorization' \
// RUN:   | FileCheck %s --check-prefix=SCALABLE
// RUN: not lockstep-opt %s --lockstep-sparse-vectorize=vl=-4 2>&1 | FileCheck %s --check-prefix=NEGATIVE

// OFF: math.absi {{.*}} : i32
// ONE: math.absi {{.*}} : vector<1xi32>
// NEGATIVE: '-4' value invalid

// The size is a multiple of 4, but need not be one of the step.
// SCALABLE: %[[STEP:.*]] = arith.muli %vscale, %c4
// SCALABLE: scf.for {{.*}} step %[[STEP]]
// SCALABLE: vector.create_mask {{.*}} : vector<[4]xi1>
#Dense = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
func.func @f(%a: tensor<8xi32, #Dense>, %x: tensor<8xi32>) -> tensor<8xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<8xi32, #Dense>) outs(%x : tensor<8xi32>) {
  ^bb0(%v: i32, %old: i32):
    %t = math.absi %v : i32
    linalg.yield %t : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
