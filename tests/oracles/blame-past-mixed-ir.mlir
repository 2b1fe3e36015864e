// Once its vectors are LLVM's, this kernel cannot be interpreted until every op is. Two passes in
// between lower its ops, and the one that is wrong by itself is blamed.
// RUN: exits-with.sh 1 lockstep check %s --jobs 1 --backend interp \
// RUN:   --pass-pipeline 'sparsifier{vl=4 enable-runtime-library=false}' | FileCheck %s
// CHECK: wrong-code in @f: arith-expand emits wrong code

#list = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#each = affine_map<(i) -> (i)>

func.func @f(%a: tensor<1xi16, #list> {lockstep.input = sparse<[[0]], [0]> : tensor<1xi16>},
             %limit: f32 {lockstep.input = -0.0 : f32}, %filler: f32, %y: tensor<1xf32>)
    -> tensor<1xf32> {
  %r = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%a : tensor<1xi16, #list>) outs(%y : tensor<1xf32>) {
  ^bb0(%entry: i16, %old: f32):
    %new = sparse_tensor.unary %entry : i16 to f32 present = {
    ^bb0(%stored: i16):
      %float = arith.sitofp %stored : i16 to f32
      %least = arith.minimumf %limit, %float : f32
      sparse_tensor.yield %least : f32
    } absent = {
      sparse_tensor.yield %filler : f32
    }
    linalg.yield %new : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
