// RUN: mlir-opt %s --convert-spirv-to-llvm
// The bits of Insert above the field are not masked off.
// Input: %base = 0, %insert = 7, %offset = 1, %count = 1
// Right: 2
// MLIR 22.1.8: 14
spirv.func @f(%base: i16, %insert: i16, %offset: i8, %count: i8) -> i16 "None" {
  %r = spirv.BitFieldInsert %base, %insert, %offset, %count : i16, i8, i8
  spirv.ReturnValue %r : i16
}
