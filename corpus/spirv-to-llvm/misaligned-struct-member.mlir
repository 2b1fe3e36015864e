// RUN: mlir-opt %s --convert-spirv-to-llvm
// A struct becomes a packed one, but its members are accessed with their types' alignment.
// Input: %v = any
// Right: %v
// MLIR 22.1.8: a misaligned store, which crashes on x86
spirv.func @f(%v: vector<4xi32>) -> vector<4xi32> "None" {
  %one = spirv.Constant 1 : i32
  %p = spirv.Variable : !spirv.ptr<!spirv.struct<(i32, vector<4xi32>)>, Function>
  %q = spirv.AccessChain %p[%one] : !spirv.ptr<!spirv.struct<(i32, vector<4xi32>)>, Function>, i32
    -> !spirv.ptr<vector<4xi32>, Function>
  spirv.Store "Function" %q, %v : vector<4xi32>
  %r = spirv.Load "Function" %q : vector<4xi32>
  spirv.ReturnValue %r : vector<4xi32>
}
