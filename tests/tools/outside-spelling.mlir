// MLIR cannot read its own form of the op that assembles a tensor whose levels are all dense.
// RUN: lockstep check %s --lowering sparse-vectorize --opt mlir-opt --backend interp | FileCheck %s
// CHECK: 1 function: 1 ok

// Invalid IR is no refusal, even if the compiler crashes on printing it.
// RUN: exits-with.sh 1 lockstep check %corpus/tosa-to-linalg/reshape-fold-open-size.mlir --opt mlir-opt \
// RUN:   | FileCheck %s --check-prefix=INVALID
// INVALID: invalid-ir in @f: canonicalize

#all = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
#same = affine_map<(i) -> (i)>
func.func @add(%a: tensor<9xi32, #all>, %y: tensor<9xi32>) -> tensor<9xi32> {
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%a : tensor<9xi32, #all>) outs(%y : tensor<9xi32>) {
  ^bb0(%entry: i32, %old: i32):
    %new = arith.addi %old, %entry : i32
    linalg.yield %new : i32
  } -> tensor<9xi32>
  return %r : tensor<9xi32>
}
