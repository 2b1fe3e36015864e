// RUN: lockstep-opt %s --lockstep-sparse-vectorize='vl=4 remarks' --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=vector
// RUN: grep -v // %s | lockstep-opt --lockstep-sparse-vectorize=vl=4 -o /dev/null 2>&1 | count 0

#Repeats = #sparse_tensor.encoding<{map = (i) -> (i : compressed(nonunique))}>
#COO = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>

// CHECK-LABEL: @accumulators(
func.func @accumulators(%a: memref<?xi32>, %n: index, %start: i32) -> (i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{stays scalar: arith.subi uses the accumulator in a way that cannot be reordered}}
  %alternating = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> i32 {
    %v = memref.load %a[%i] : memref<?xi32>
    %t = arith.subi %v, %s : i32
    scf.yield %t : i32
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{arith.addi uses the accumulator}}
  %twice = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> i32 {
    %v = memref.load %a[%i] : memref<?xi32>
    %m = arith.muli %s, %v : i32
    %t = arith.addi %s, %m : i32
    scf.yield %t : i32
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{arith.xori uses the accumulator}}
  %mixed = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> i32 {
    %v = memref.load %a[%i] : memref<?xi32>
    %m = arith.addi %s, %v : i32
    %t = arith.xori %m, %v : i32
    scf.yield %t : i32
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{memref.store uses the accumulator}}
  %scan = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> i32 {
    %v = memref.load %a[%i] : memref<?xi32>
    %t = arith.addi %s, %v : i32
    memref.store %t, %a[%i] : memref<?xi32>
    scf.yield %t : i32
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{it carries a value that is not a reduction}}
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> i32 {
    %v = memref.load %a[%i] : memref<?xi32>
    scf.yield %v : i32
  } {"Emitted from" = "linalg.generic"}
  return %alternating, %twice, %mixed, %scan, %last : i32, i32, i32, i32, i32
}

// CHECK-LABEL: @overlaps(
func.func @overlaps(%a: memref<?xi32>, %b: memref<?xi32>, %n: index, %k: i32,
                    %repeats: tensor<8xi32, #Repeats>, %coo: tensor<8x8xi32, #COO>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{one trip may use an element that another stores}}
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[%i] : memref<?xi32>
    %j = arith.addi %i, %c1 : index
    memref.store %v, %a[%j] : memref<?xi32>
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{one trip may use an element that another stores}}
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[%i] : memref<?xi32>
    memref.store %v, %b[%i] : memref<?xi32>
  } {"Emitted from" = "linalg.generic"}
  %coordinates = sparse_tensor.coordinates %repeats {level = 0 : index} : tensor<8xi32, #Repeats> to memref<?xindex>
  // expected-remark @below {{two trips may store to the same element}}
  scf.for %i = %c0 to %n step %c1 {
    %j = memref.load %coordinates[%i] : memref<?xindex>
    memref.store %k, %a[%j] : memref<?xi32>
  } {"Emitted from" = "linalg.generic"}
  %positions = sparse_tensor.positions %coo {level = 0 : index} : tensor<8x8xi32, #COO> to memref<?xindex>
  %columns = sparse_tensor.coordinates %coo {level = 1 : index} : tensor<8x8xi32, #COO> to memref<?xindex>
  %end = memref.load %positions[%c1] : memref<?xindex>
  // expected-remark @below {{two trips may store to the same element}}
  scf.for %i = %c0 to %end step %c1 {
    %j = memref.load %columns[%i] : memref<?xindex>
    memref.store %k, %a[%j] : memref<?xi32>
  } {"Emitted from" = "linalg.generic"}
  return
}

// CHECK-LABEL: @other_loops(
func.func @other_loops(%a: memref<?xi32>, %z: memref<?xcomplex<f32>>, %n: index, %k: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // Not the sparsifier's.
  scf.for %i = %c0 to %n step %c1 {
    memref.store %k, %a[%i] : memref<?xi32>
  }
  // expected-remark @below {{it does not count a signed index up by one}}
  scf.for %i = %c0 to %n step %n {
    memref.store %k, %a[%i] : memref<?xi32>
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{scf.if is control flow}}
  scf.for %i = %c0 to %n step %c1 {
    scf.if %c {
      memref.store %k, %a[%i] : memref<?xi32>
    }
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{memref.load has no vector form}}
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %z[%i] : memref<?xcomplex<f32>>
    %w = complex.neg %v : complex<f32>
    memref.store %w, %z[%i] : memref<?xcomplex<f32>>
  } {"Emitted from" = "linalg.generic"}
  // expected-remark @below {{it merges coordinates}}
  scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi ult, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    memref.store %k, %a[%i] : memref<?xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  } attributes {"Emitted from" = "linalg.generic"}
  return
}
