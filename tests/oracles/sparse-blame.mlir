// The sparsifier is blamed pass by pass.
// RUN: exits-with.sh 1 lockstep check %s --jobs 1 --backend interp --lowering sparse-vectorize \
// RUN:   | FileCheck %s --check-prefixes=CHECK,UPSTREAM
// RUN: exits-with.sh 1 lockstep check %s --jobs 1 --backend interp --lowering sparse-vectorize --impl lockstep \
// RUN:   | FileCheck %s --implicit-check-not=@rows

// Taken apart, it gives the same code.
// RUN: sed '/^func.func @refused/,$d' %s > %t.mlir
// RUN: mlir-opt %t.mlir --sparsifier > %t.whole
// RUN: lockstep-opt %t.mlir --lockstep-sparsifier | diff - %t.whole
// RUN: mlir-opt %t.mlir --sparsifier=enable-runtime-library=false > %t.whole
// RUN: lockstep-opt %t.mlir --lockstep-sparsifier=enable-runtime-library=false | diff - %t.whole

// A stored zero is not an absent one, however it is given.
// RUN: lockstep run %s --function rows --input 'sparse<[[0, 1], [1, 0]], [0.0, 2.0]> : tensor<2x2xf32>' \
// RUN:   --input '[3, inf]' --input '[1, 1]' | FileCheck %s --check-prefix=STORED
// RUN: printf '1 2 0\r\n2 1 2\r\n' > '%t a.tns'
// RUN: lockstep run %s --function rows --input '@%t a.tns' --input '[3, inf]' --input '[1, 1]' --backend cpu \
// RUN:   --lowering sparse-vectorize --impl lockstep | FileCheck %s --check-prefix=STORED
// RUN: lockstep run %s --function rows --input '[[0, 0], [2, 0]]' --input '[3, inf]' --input '[1, 1]' \
// RUN:   | FileCheck %s --check-prefix=ABSENT
// STORED: dense<[0x{{[7F]}}FC00000, 7.000000e+00]> : tensor<2xf32>
// ABSENT: dense<[1.000000e+00, 7.000000e+00]> : tensor<2xf32>

#list = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#pairs = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
#each = affine_map<(i) -> (i)>

// UPSTREAM: wrong-code in @rows: sparse-vectorization emits wrong code
func.func @rows(%a: tensor<?x?xf32, #pairs>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<?x?xf32, #pairs>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: wrong-code in @masks: sparsification emits wrong code
func.func @masks(%a: tensor<9xi16, #list>, %y: tensor<9xi16>) -> tensor<9xi16> {
  %r = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%a : tensor<9xi16, #list>) outs(%y : tensor<9xi16>) {
  ^bb0(%mask: i16, %old: i16):
    %new = arith.andi %old, %mask : i16
    linalg.yield %new : i16
  } -> tensor<9xi16>
  return %r : tensor<9xi16>
}

// CHECK: unsupported in @refused
func.func @refused(%a: tensor<9xf32, #list>, %y: tensor<9xf32>) -> tensor<9xf32> {
  %r = linalg.exp ins(%a : tensor<9xf32, #list>) outs(%y : tensor<9xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}
