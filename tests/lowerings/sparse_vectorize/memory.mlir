// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification --lockstep-sparse-vectorize=vl=4 \
// RUN:   --canonicalize | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification \
// RUN:   --lockstep-sparse-vectorize='vl=4 enable-simd-index32' --canonicalize \
// RUN:   | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: lockstep check %s | FileCheck %s --check-prefix=JUDGED
// JUDGED: {{^}}[[COUNT:[0-9]+]] functions: [[COUNT]] ok

#Dense = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
#V = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), crdWidth = 32}>
#CSC = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed), crdWidth = 8}>
#COO = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
#TwoOfFour = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4]), crdWidth = 8}>
#each = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
         iterator_types = ["parallel"]}
#matvec = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>,
                            affine_map<(i, j) -> (i)>],
           iterator_types = ["parallel", "reduction"]}

// CHECK-LABEL: @gather(
// WIDE: vector.gather {{.*}} memref<9xi32>, vector<4xindex>
// NARROW: vector.gather {{.*}} memref<9xi32>, vector<4xi32>
func.func @gather(%a: tensor<3x9xi32, #CSR>, %b: tensor<9xi32>, %x: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic #matvec ins(%a, %b : tensor<3x9xi32, #CSR>, tensor<9xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%u: i32, %v: i32, %s: i32):
    %m = arith.muli %u, %v : i32
    %t = arith.addi %s, %m : i32
    linalg.yield %t : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// Coordinates from 128 on must not turn negative.
// CHECK-LABEL: @scatter(
// CHECK: arith.extui {{.*}} : vector<4xi8> to vector<4xi32>
// CHECK: vector.gather
// CHECK: vector.scatter
func.func @scatter(%a: tensor<140x2xi32, #CSC>, %b: tensor<2xi32>, %x: tensor<140xi32>) -> tensor<140xi32> {
  %r = linalg.generic #matvec ins(%a, %b : tensor<140x2xi32, #CSC>, tensor<2xi32>) outs(%x : tensor<140xi32>) {
  ^bb0(%u: i32, %v: i32, %s: i32):
    %m = arith.muli %u, %v : i32
    %t = arith.addi %s, %m : i32
    linalg.yield %t : i32
  } -> tensor<140xi32>
  return %r : tensor<140xi32>
}

// CHECK-LABEL: @interleaved_coordinates(
// CHECK: %[[FLAT:.*]] = memref.reinterpret_cast
// CHECK: %[[COLUMNS:.*]] = vector.gather %[[FLAT]]
// CHECK: vector.gather %{{.*}} [%[[COLUMNS]]]
func.func @interleaved_coordinates(%a: tensor<3x9xi32, #COO>, %b: tensor<9xi32>, %x: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic #matvec ins(%a, %b : tensor<3x9xi32, #COO>, tensor<9xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%u: i32, %v: i32, %s: i32):
    %m = arith.muli %u, %v : i32
    %t = arith.addi %s, %m : i32
    linalg.yield %t : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// The block's start is the gather's base.
// CHECK-LABEL: @within_blocks(
// CHECK: %[[BLOCK:.*]] = arith.muli %{{.*}}, %c4
// CHECK: vector.gather %{{.*}}[%[[BLOCK]]] {{.*}} vector<4xi32>, vector<4xi1>
func.func @within_blocks(%a: tensor<2x8xi32, #TwoOfFour>, %b: tensor<8xi32>, %x: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic #matvec ins(%a, %b : tensor<2x8xi32, #TwoOfFour>, tensor<8xi32>) outs(%x : tensor<2xi32>) {
  ^bb0(%u: i32, %v: i32, %s: i32):
    %m = arith.muli %u, %v : i32
    %t = arith.addi %s, %m : i32
    linalg.yield %t : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @down_a_column(
// CHECK: %[[FLAT:.*]] = memref.reinterpret_cast {{.*}} sizes: [27], strides: [1]
// CHECK: vector.scatter
func.func @down_a_column(%a: tensor<3x9xf32, #CSR>, %x: tensor<9x3xf32>) -> tensor<9x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x9xf32, #CSR>) outs(%x : tensor<9x3xf32>) {
  ^bb0(%v: f32, %old: f32):
    %t = math.absf %v : f32
    linalg.yield %t : f32
  } -> tensor<9x3xf32>
  return %r : tensor<9x3xf32>
}

// CHECK-LABEL: @in_place(
// CHECK: vector.maskedload %[[VALUES:.*]][%[[AT:.*]]], %[[MASK:[0-9]+]],
// CHECK: vector.maskedstore %[[VALUES]][%[[AT]]], %[[MASK]],
func.func @in_place(%a: tensor<9xf64, #V>, %k: f64) -> tensor<9xf64, #V> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a : tensor<9xf64, #V>) {
  ^bb0(%v: f64):
    %t = math.floor %v : f64
    linalg.yield %t : f64
  } -> tensor<9xf64, #V>
  return %r : tensor<9xf64, #V>
}

// CHECK-LABEL: @whole_vectors(
// CHECK-NOT: mask
// CHECK: vector.load
// CHECK: vector.store
func.func @whole_vectors(%a: tensor<8xi16, #Dense>, %x: tensor<8xi32>) -> tensor<8xi32> {
  %r = linalg.generic #each ins(%a : tensor<8xi16, #Dense>) outs(%x : tensor<8xi32>) {
  ^bb0(%v: i16, %old: i32):
    %t = arith.extsi %v : i16 to i32
    linalg.yield %t : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// With one trip, every offset is a constant, and still nothing folds into a packed load or store.
// CHECK-LABEL: @padded_elements(
// CHECK: vector.gather {{.*}} into vector<4xi1>
// CHECK: vector.scatter {{.*}} vector<4xi13>
func.func @padded_elements(%a: tensor<4xi1, #Dense>, %x: tensor<4xi13>) -> tensor<4xi13> {
  %r = linalg.generic #each ins(%a : tensor<4xi1, #Dense>) outs(%x : tensor<4xi13>) {
  ^bb0(%v: i1, %old: i13):
    %t = arith.extsi %v : i1 to i13
    linalg.yield %t : i13
  } -> tensor<4xi13>
  return %r : tensor<4xi13>
}
