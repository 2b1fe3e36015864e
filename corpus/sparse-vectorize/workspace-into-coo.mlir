// RUN: mlir-opt %s --pass-pipeline='builtin.module(sparse-reinterpret-map,sparsification,func.func(stage-sparse-ops),lower-sparse-ops-to-foreach,func.func(lower-sparse-foreach-to-scf),sparse-tensor-conversion)'
// Fault: the runtime library moves a row from a workspace into a COO output with its row coordinate
//   once, and not once for each entry. The code of sparse-tensor-codegen is right.
// Input: %A = [[1, 2], [3, 4]]
// Right: [[4, 6]]
// MLIR 22.1.8: [[4, 0]]
#COO = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
func.func @f(%A: tensor<2x2xi32> {lockstep.input = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>})
    -> tensor<1x2xi32, #COO> {
  %X = tensor.empty() : tensor<1x2xi32, #COO>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%A : tensor<2x2xi32>) outs(%X : tensor<1x2xi32, #COO>) {
  ^bb0(%a: i32, %x: i32):
    %v = arith.addi %x, %a : i32
    linalg.yield %v : i32
  } -> tensor<1x2xi32, #COO>
  return %r : tensor<1x2xi32, #COO>
}
