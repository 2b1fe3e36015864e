// A copy between strided buffers is a call of `memrefCopy` in MLIR's runtime library.
// RUN: lockstep run %s --pass-pipeline cse --backend cpu \
// RUN:   --input '[[1, 2, 3, 4], [5, 6, 7, 8]]' --input '[[0, 0, 0], [0, 0, 0]]' | FileCheck %s
// CHECK{LITERAL}: dense<[[2, 0, 4], [6, 0, 8]]>

func.func @f(%from: tensor<2x4xi16>, %to: tensor<2x3xi16>) -> tensor<2x3xi16> {
  %part = tensor.extract_slice %from[0, 1] [2, 2] [1, 2] : tensor<2x4xi16> to tensor<2x2xi16>
  %whole = tensor.insert_slice %part into %to[0, 0] [2, 2] [1, 2] : tensor<2x2xi16> into tensor<2x3xi16>
  return %whole : tensor<2x3xi16>
}
