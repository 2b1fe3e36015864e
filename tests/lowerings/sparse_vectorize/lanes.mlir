// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification --lockstep-sparse-vectorize=vl=4 \
// RUN:   --cse | FileCheck %s
// RUN: lockstep check %s | FileCheck %s --check-prefix=JUDGED
// JUDGED: {{^}}[[COUNT:[0-9]+]] functions: [[COUNT]] ok

#V = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#Dense = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
#each = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
         iterator_types = ["parallel"]}

// CHECK-LABEL: @relu(
// CHECK: %[[POSITIVE:.*]] = arith.cmpi sgt, {{.*}} : vector<4xi32>
// CHECK: arith.select %[[POSITIVE]]
func.func @relu(%a: tensor<9xi32, #V>, %x: tensor<9xi32>) -> tensor<9xi32> {
  %zero = arith.constant 0 : i32
  %r = linalg.generic #each ins(%a : tensor<9xi32, #V>) outs(%x : tensor<9xi32>) {
  ^bb0(%v: i32, %old: i32):
    %c = arith.cmpi sgt, %v, %zero : i32
    %t = arith.select %c, %v, %zero : i32
    linalg.yield %t : i32
  } -> tensor<9xi32>
  return %r : tensor<9xi32>
}

// Inactive lanes divide 0 by 1.
// CHECK-LABEL: @divide(
// CHECK-DAG: %[[ZEROS:.*]] = arith.constant dense<0> : vector<4xi32>
// CHECK-DAG: %[[ONES:.*]] = arith.constant dense<1> : vector<4xi32>
// CHECK: %[[MASK:.*]] = vector.create_mask
// CHECK: %[[N:.*]] = arith.select %[[MASK]], %{{.*}}, %[[ZEROS]]
// CHECK: %[[D:.*]] = arith.select %[[MASK]], %{{.*}}, %[[ONES]]
// CHECK: arith.divsi %[[N]], %[[D]]
func.func @divide(%a: tensor<9xi32, #V> {lockstep.range = array<i64: 1, 99>}, %x: tensor<9xi32>, %n: i32) -> tensor<9xi32> {
  %r = linalg.generic #each ins(%a : tensor<9xi32, #V>) outs(%x : tensor<9xi32>) {
  ^bb0(%v: i32, %old: i32):
    %t = sparse_tensor.unary %v : i32 to i32 present = {
    ^bb0(%p: i32):
      %q = arith.divsi %n, %p : i32
      sparse_tensor.yield %q : i32
    } absent = {}
    linalg.yield %t : i32
  } -> tensor<9xi32>
  return %r : tensor<9xi32>
}

// CHECK-LABEL: @shift_by_argument(
// CHECK: %[[COUNT:.*]] = vector.broadcast %arg2
// CHECK: arith.shli %{{.*}}, %[[COUNT]]
func.func @shift_by_argument(%a: tensor<9xi32, #V>, %x: tensor<9xi32>, %n: i32 {lockstep.range = array<i64: 0, 31>}) -> tensor<9xi32> {
  %r = linalg.generic #each ins(%a : tensor<9xi32, #V>) outs(%x : tensor<9xi32>) {
  ^bb0(%v: i32, %old: i32):
    %t = arith.shli %v, %n : i32
    linalg.yield %t : i32
  } -> tensor<9xi32>
  return %r : tensor<9xi32>
}

// CHECK-LABEL: @index_as_data(
// CHECK: %[[LANE:.*]] = vector.step
// CHECK: %[[INDEX:.*]] = arith.addi %{{.*}}, %[[LANE]]
// CHECK: arith.index_cast %[[INDEX]] : vector<4xindex> to vector<4xi32>
func.func @index_as_data(%a: tensor<9xi32, #Dense>, %x: tensor<9xi32>) -> tensor<9xi32> {
  %r = linalg.generic #each ins(%a : tensor<9xi32, #Dense>) outs(%x : tensor<9xi32>) {
  ^bb0(%v: i32, %old: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %t = arith.muli %v, %n : i32
    linalg.yield %t : i32
  } -> tensor<9xi32>
  return %r : tensor<9xi32>
}
