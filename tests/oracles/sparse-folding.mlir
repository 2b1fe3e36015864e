// RUN: lockstep check %s --pass-pipeline='builtin.module(canonicalize)' --backend interp | FileCheck %s
// CHECK: 5 functions: 5 ok

// The one position of the loop folds to 0, and the sum to the sparse operand. Whether `reduce` sees
// a zero where that is absent is therefore open.
#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @sum(%a: tensor<2x1xi8, #CSR>, %x: tensor<i8>) -> tensor<i8> {
  %least = arith.constant -128 : i8
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x1xi8, #CSR>) outs(%x : tensor<i8>) {
  ^bb0(%v: i8, %best: i8):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i8
    %sum = arith.addi %v, %n : i8
    %t = sparse_tensor.reduce %sum, %best, %least : i8 {
    ^bb0(%p: i8, %q: i8):
      %m = arith.maxsi %p, %q : i8
      sparse_tensor.yield %m : i8
    }
    linalg.yield %t : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}

// Here the product folds to a 0 that is stored everywhere.
func.func @product(%a: tensor<2x1xi8, #CSR>, %x: tensor<i8>) -> tensor<i8> {
  %least = arith.constant -128 : i8
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x1xi8, #CSR>) outs(%x : tensor<i8>) {
  ^bb0(%v: i8, %best: i8):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i8
    %product = arith.muli %v, %n : i8
    %t = sparse_tensor.reduce %product, %best, %least : i8 {
    ^bb0(%p: i8, %q: i8):
      %m = arith.maxsi %p, %q : i8
      sparse_tensor.yield %m : i8
    }
    linalg.yield %t : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}

// The counter of a loop of one trip folds to zero, and the product with it to a stored zero.
func.func @counter_as_factor(%a: tensor<2x1xi32, #CSR>, %start: tensor<i32>) -> tensor<i32> {
  %one = arith.constant 1 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x1xi32, #CSR>)
      outs(%start : tensor<i32>) {
  ^bb0(%x: i32, %total: i32):
    %j = linalg.index 1 : index
    %factor = arith.index_cast %j : index to i32
    %term = arith.muli %x, %factor : i32
    %next = sparse_tensor.reduce %term, %total, %one : i32 {
    ^bb0(%p: i32, %q: i32):
      %both = arith.muli %p, %q : i32
      sparse_tensor.yield %both : i32
    }
    linalg.yield %next : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// A stored entry that is masked by zero folds away, and leaves the sum's other operand as it is.
func.func @masked_term(%a: tensor<2x3xi8, #CSR>, %b: tensor<2x3xi8, #CSR>, %x: tensor<i8>) -> tensor<i8> {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>,
                                        affine_map<(i, j) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%a, %b : tensor<2x3xi8, #CSR>, tensor<2x3xi8, #CSR>) outs(%x : tensor<i8>) {
  ^bb0(%v: i8, %w: i8, %best: i8):
    %masked = arith.andi %v, %zero : i8
    %sum = arith.addi %w, %masked : i8
    %t = sparse_tensor.reduce %sum, %best, %least : i8 {
    ^bb0(%p: i8, %q: i8):
      %m = arith.maxsi %p, %q : i8
      sparse_tensor.yield %m : i8
    }
    linalg.yield %t : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}

// Two terms cancel, and leave the sparse operand with its absent entries.
func.func @cancelled_terms(%a: tensor<2x3xi8, #CSR>, %k: i8, %x: tensor<i8>) -> tensor<i8> {
  %least = arith.constant -128 : i8
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x3xi8, #CSR>) outs(%x : tensor<i8>) {
  ^bb0(%v: i8, %best: i8):
    %more = arith.addi %v, %k : i8
    %same = arith.subi %more, %k : i8
    %t = sparse_tensor.reduce %same, %best, %least : i8 {
    ^bb0(%p: i8, %q: i8):
      %m = arith.maxsi %p, %q : i8
      sparse_tensor.yield %m : i8
    }
    linalg.yield %t : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}
