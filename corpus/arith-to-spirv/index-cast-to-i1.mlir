// RUN: mlir-opt %s --convert-arith-to-spirv
// `index_cast` truncates, but the result is whether any bit is set.
// Input: %a = 2
// Right: false
// MLIR 22.1.8: true
func.func @f(%a: index) -> i1 {
  %r = arith.index_cast %a : index to i1
  return %r : i1
}
