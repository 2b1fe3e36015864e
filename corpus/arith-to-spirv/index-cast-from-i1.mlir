// RUN: mlir-opt %s --convert-arith-to-spirv
// `index_cast` sign-extends, but true becomes 1.
// Input: %a = [true, false]
// Right: [-1, 0]
// MLIR 22.1.8: [1, 0]
func.func @f(%a: vector<2xi1>) -> vector<2xindex> {
  %r = arith.index_cast %a : vector<2xi1> to vector<2xindex>
  return %r : vector<2xindex>
}
