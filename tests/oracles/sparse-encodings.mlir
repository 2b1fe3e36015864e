// Each encoding gets in and out of each kind of pipeline, and onto each backend.
// DEFINE: %{check} = lockstep check %s --jobs 1 --impl lockstep --json - --pass-pipeline
// RUN: %{check} 'sparsifier{vl=4 enable-runtime-library=false}' | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: %{check} 'sparsifier{vl=4}' --backend cpu | FileCheck %s
// RUN: %{check} 'linalg-generalize-named-ops,sparse-reinterpret-map,sparsification,sparse-vectorization{vl=3}' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ALL
// ALL-NOT: "skipped_backends"
// CHECK: "unsupported": 0

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @csr(%a: tensor<4x18xf32, #csr>, %x: tensor<18xf32>, %y: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4x18xf32, #csr>) {
  %r = linalg.matvec ins(%a, %x : tensor<4x18xf32, #csr>, tensor<18xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r, %a : tensor<4xf32>, tensor<4x18xf32, #csr>
}

#csc = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
func.func @csc(%a: tensor<?x?xi16, #csc>, %x: tensor<?xi16>, %y: tensor<?xi16>)
    -> (tensor<?xi16>, tensor<?x?xi16, #csc>) {
  %r = linalg.matvec ins(%a, %x : tensor<?x?xi16, #csc>, tensor<?xi16>) outs(%y : tensor<?xi16>) -> tensor<?xi16>
  return %r, %a : tensor<?xi16>, tensor<?x?xi16, #csc>
}

#dcsr = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : compressed), posWidth = 8, crdWidth = 8}>
func.func @dcsr(%a: tensor<?x18xi32, #dcsr>, %x: tensor<18xi32>, %y: tensor<?xi32>)
    -> (tensor<?xi32>, tensor<?x18xi32, #dcsr>) {
  %r = linalg.matvec ins(%a, %x : tensor<?x18xi32, #dcsr>, tensor<18xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
  return %r, %a : tensor<?xi32>, tensor<?x18xi32, #dcsr>
}

#loose = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : loose_compressed)}>
func.func @loose(%a: tensor<3x9xi32, #loose>, %x: tensor<9xi32>, %y: tensor<3xi32>)
    -> (tensor<3xi32>, tensor<3x9xi32, #loose>) {
  %r = linalg.matvec ins(%a, %x : tensor<3x9xi32, #loose>, tensor<9xi32>) outs(%y : tensor<3xi32>) -> tensor<3xi32>
  return %r, %a : tensor<3xi32>, tensor<3x9xi32, #loose>
}

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton), posWidth = 32, crdWidth = 16}>
func.func @coo(%a: tensor<3x9xf32, #coo>, %x: tensor<9xf32>, %y: tensor<3xf32>)
    -> (tensor<3xf32>, tensor<3x9xf32, #coo>) {
  %r = linalg.matvec ins(%a, %x : tensor<3x9xf32, #coo>, tensor<9xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return %r, %a : tensor<3xf32>, tensor<3x9xf32, #coo>
}

#soa = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
func.func @soa(%a: tensor<?x9xi8, #soa>, %x: tensor<9xi8>, %y: tensor<?xi8>)
    -> (tensor<?xi8>, tensor<?x9xi8, #soa>) {
  %r = linalg.matvec ins(%a, %x : tensor<?x9xi8, #soa>, tensor<9xi8>) outs(%y : tensor<?xi8>) -> tensor<?xi8>
  return %r, %a : tensor<?xi8>, tensor<?x9xi8, #soa>
}

#blocks = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 3 : compressed, i mod 2 : dense, j mod 3 : dense)}>
func.func @blocks(%a: tensor<?x?xi32, #blocks>, %x: tensor<?xi32>, %y: tensor<?xi32>)
    -> (tensor<?xi32>, tensor<?x?xi32, #blocks>) {
  %r = linalg.matvec ins(%a, %x : tensor<?x?xi32, #blocks>, tensor<?xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
  return %r, %a : tensor<?xi32>, tensor<?x?xi32, #blocks>
}

#two_of_four = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>
func.func @two_of_four(%a: tensor<2x8xf32, #two_of_four>, %x: tensor<8xf32>, %y: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2x8xf32, #two_of_four>) {
  %r = linalg.matvec ins(%a, %x : tensor<2x8xf32, #two_of_four>, tensor<8xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return %r, %a : tensor<2xf32>, tensor<2x8xf32, #two_of_four>
}

#dense = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : dense)}>
func.func @dense(%a: tensor<2x5xi32, #dense>, %x: tensor<5xi32>, %y: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2x5xi32, #dense>) {
  %r = linalg.matvec ins(%a, %x : tensor<2x5xi32, #dense>, tensor<5xi32>) outs(%y : tensor<2xi32>) -> tensor<2xi32>
  return %r, %a : tensor<2xi32>, tensor<2x5xi32, #dense>
}

func.func @sparse_output(%a: tensor<4x18xf32, #csr>, %b: tensor<18x4xf32, #csr>) -> tensor<4x4xf32, #csr> {
  %empty = tensor.empty() : tensor<4x4xf32, #csr>
  %r = linalg.matmul ins(%a, %b : tensor<4x18xf32, #csr>, tensor<18x4xf32, #csr>)
                     outs(%empty : tensor<4x4xf32, #csr>) -> tensor<4x4xf32, #csr>
  return %r : tensor<4x4xf32, #csr>
}

// The sparsifier may move the sampling into the sum.
func.func @sampled(%s: tensor<3x3xf32, #csr>, %a: tensor<3x5xf32>, %b: tensor<5x3xf32>) -> tensor<3x3xf32, #csr> {
  %zero = arith.constant dense<0.0> : tensor<3x3xf32>
  %zeros = bufferization.alloc_tensor() copy(%zero) : tensor<3x3xf32>
  %empty = tensor.empty() : tensor<3x3xf32, #csr>
  %p = linalg.matmul ins(%a, %b : tensor<3x5xf32>, tensor<5x3xf32>) outs(%zeros : tensor<3x3xf32>) -> tensor<3x3xf32>
  %r = linalg.mul ins(%s, %p : tensor<3x3xf32, #csr>, tensor<3x3xf32>) outs(%empty : tensor<3x3xf32, #csr>) -> tensor<3x3xf32, #csr>
  return %r : tensor<3x3xf32, #csr>
}
