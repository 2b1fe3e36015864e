// RUN: mlir-opt %s --pass-pipeline='builtin.module(pre-sparsification-rewrite,sparse-reinterpret-map,sparsification)'
// Fault: a select becomes a sparse_tensor.binary with the comparison in its regions. An operand of
//   that comparison which the kernel computes is then not carried over.
// Input: %A = [2, 0]; %B = [3, 9]; %X = 0; %k = 5
// Right: [7, 9]
// MLIR 22.1.8: invalid IR: the comparison has a null operand
#S = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#each = affine_map<(i) -> (i)>
func.func @f(
    %A: tensor<2xi32, #S> {lockstep.input = dense<[2, 0]> : tensor<2xi32>},
    %B: tensor<2xi32> {lockstep.input = dense<[3, 9]> : tensor<2xi32>},
    %X: tensor<2xi32> {lockstep.input = dense<0> : tensor<2xi32>},
    %k: i32 {lockstep.input = 5 : i32})
    -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
      ins(%A, %B : tensor<2xi32, #S>, tensor<2xi32>) outs(%X : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %x: i32):
    %t = arith.subi %b, %k : i32
    %c = arith.cmpi ugt, %b, %t : i32
    %s = arith.select %c, %b, %k : i32
    %v = arith.addi %a, %s : i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
