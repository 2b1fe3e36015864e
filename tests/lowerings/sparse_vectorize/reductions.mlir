// RUN: lockstep-opt %s --sparse-reinterpret-map --sparsification --lockstep-sparse-vectorize=vl=4 \
// RUN:   --cse | FileCheck %s
// RUN: lockstep check %s | FileCheck %s --check-prefix=JUDGED
// JUDGED: {{^}}[[COUNT:[0-9]+]] functions: [[COUNT]] ok

#V = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#DCSR = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : compressed)}>
#fold = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
         iterator_types = ["reduction"]}
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
         iterator_types = ["parallel", "reduction"]}

// The start value goes into one lane, and inactive lanes keep their sums.
// CHECK-LABEL: @sum(
// CHECK: %[[START:.*]] = vector.insert {{.*}} [0] : f32 into vector<4xf32>
// CHECK: %[[LANES:.*]] = scf.for {{.*}} step %c4 iter_args(%[[LAST:.*]] = %[[START]])
// CHECK:   %[[MASK:.*]] = vector.create_mask
// CHECK:   %[[A:.*]] = vector.maskedload {{.*}}, %[[MASK]],
// CHECK:   %[[NEXT:.*]] = arith.addf %[[A]], %[[LAST]]
// CHECK:   arith.select %[[MASK]], %[[NEXT]], %[[LAST]]
// CHECK: vector.reduction <add>, %[[LANES]] fastmath<reassoc>
func.func @sum(%a: tensor<11xf32, #V>, %x: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic #fold ins(%a : tensor<11xf32, #V>) outs(%x : tensor<f32>) {
  ^bb0(%v: f32, %s: f32):
    %t = arith.addf %v, %s : f32
    linalg.yield %t : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @difference(
// CHECK: arith.subi {{.*}} : vector<4xi8>
// CHECK: vector.reduction <add>
func.func @difference(%a: tensor<3x9xi8, #CSR>, %x: tensor<3xi8>) -> tensor<3xi8> {
  %r = linalg.generic #rows ins(%a : tensor<3x9xi8, #CSR>) outs(%x : tensor<3xi8>) {
  ^bb0(%v: i8, %s: i8):
    %t = arith.subi %s, %v : i8
    linalg.yield %t : i8
  } -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: @parity(
// CHECK: vector.insert
// CHECK: vector.reduction <xor>
func.func @parity(%a: tensor<9xi16, #V>, %x: tensor<i16>) -> tensor<i16> {
  %r = linalg.generic #fold ins(%a : tensor<9xi16, #V>) outs(%x : tensor<i16>) {
  ^bb0(%v: i16, %s: i16):
    %t = arith.xori %s, %v : i16
    linalg.yield %t : i16
  } -> tensor<i16>
  return %r : tensor<i16>
}

// CHECK-LABEL: @product(
// CHECK: %[[ONES:.*]] = arith.constant dense<1> : vector<4xi32>
// CHECK: iter_args(%{{.*}} = %[[ONES]])
// CHECK: vector.reduction <mul>
func.func @product(%a: tensor<9xi32, #V>) -> tensor<i32> {
  %one = arith.constant 1 : i32
  %x = tensor.from_elements %one : tensor<i32>
  %r = linalg.generic #fold ins(%a : tensor<9xi32, #V>) outs(%x : tensor<i32>) {
  ^bb0(%v: i32, %s: i32):
    %t = sparse_tensor.reduce %s, %v, %one : i32 {
    ^bb0(%p: i32, %q: i32):
      %m = arith.muli %p, %q : i32
      sparse_tensor.yield %m : i32
    }
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @greatest(
// CHECK: arith.maximumf {{.*}} : vector<4xf32>
// CHECK: vector.reduction <maximumf>
func.func @greatest(%a: tensor<9xf32, #V>) -> tensor<f32> {
  %least = arith.constant 0xFF800000 : f32
  %x = tensor.from_elements %least : tensor<f32>
  %r = linalg.generic #fold ins(%a : tensor<9xf32, #V>) outs(%x : tensor<f32>) {
  ^bb0(%v: f32, %s: f32):
    %t = sparse_tensor.reduce %s, %v, %least : f32 {
    ^bb0(%p: f32, %q: f32):
      %m = arith.maximumf %p, %q : f32
      sparse_tensor.yield %m : f32
    }
    linalg.yield %t : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// A minimum that is spelled as a comparison and a select.
// CHECK-LABEL: @least(
// CHECK: arith.cmpi ugt, {{.*}} : vector<4xi32>
// CHECK: vector.reduction <minui>
func.func @least(%a: tensor<9xi32, #V>) -> tensor<i32> {
  %greatest = arith.constant -1 : i32
  %x = tensor.from_elements %greatest : tensor<i32>
  %r = linalg.generic #fold ins(%a : tensor<9xi32, #V>) outs(%x : tensor<i32>) {
  ^bb0(%v: i32, %s: i32):
    %t = sparse_tensor.reduce %s, %v, %greatest : i32 {
    ^bb0(%p: i32, %q: i32):
      %c = arith.cmpi ugt, %p, %q : i32
      %m = arith.select %c, %q, %p : i32
      sparse_tensor.yield %m : i32
    }
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// The lanes' sums may overflow where the scalar sum does not.
// CHECK-LABEL: @promises(
// CHECK: arith.addi %{{[a-z0-9]+}}, %{{[a-z0-9]+}} : vector<4xi8>
func.func @promises(%a: tensor<9xi8, #V>) -> tensor<i8> {
  %zero = arith.constant 0 : i8
  %x = tensor.from_elements %zero : tensor<i8>
  %r = linalg.generic #fold ins(%a : tensor<9xi8, #V>) outs(%x : tensor<i8>) {
  ^bb0(%v: i8, %s: i8):
    %t = sparse_tensor.reduce %s, %v, %zero : i8 {
    ^bb0(%p: i8, %q: i8):
      %m = arith.addi %p, %q overflow<nsw> : i8
      sparse_tensor.yield %m : i8
    }
    linalg.yield %t : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}

// The flag that says whether a row had entries stays a scalar.
// CHECK-LABEL: @into_sparse(
// CHECK: scf.for {{.*}} -> (vector<4xi32>, i1
// CHECK: vector.reduction <or>
func.func @into_sparse(%a: tensor<3x9xi32, #DCSR>) -> tensor<3xi32, #V> {
  %x = tensor.empty() : tensor<3xi32, #V>
  %r = linalg.generic #rows ins(%a : tensor<3x9xi32, #DCSR>) outs(%x : tensor<3xi32, #V>) {
  ^bb0(%v: i32, %s: i32):
    %t = arith.ori %s, %v : i32
    linalg.yield %t : i32
  } -> tensor<3xi32, #V>
  return %r : tensor<3xi32, #V>
}
