// RUN: mlir-opt %s --convert-spirv-to-llvm
// LLVM packs a vector of i1 into bits, but an access chain steps through it by bytes.
// Input: %v = [false, true]
// Right: true
// MLIR 22.1.8: a load out of bounds
spirv.func @f(%v: vector<2xi1>) -> i1 "None" {
  %one = spirv.Constant 1 : i32
  %p = spirv.Variable : !spirv.ptr<vector<2xi1>, Function>
  spirv.Store "Function" %p, %v : vector<2xi1>
  %q = spirv.AccessChain %p[%one] : !spirv.ptr<vector<2xi1>, Function>, i32 -> !spirv.ptr<i1, Function>
  %r = spirv.Load "Function" %q : i1
  spirv.ReturnValue %r : i1
}
