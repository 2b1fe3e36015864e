// RUN: mlir-opt %s --convert-spirv-to-llvm
// The mask for a field of all bits is made with a shift by the width.
// Input: %base = 5, %offset = 0, %count = 8
// Right: 5
// MLIR 22.1.8: poison
spirv.func @f(%base: i8, %offset: i8, %count: i8) -> i8 "None" {
  %r = spirv.BitFieldUExtract %base, %offset, %count : i8, i8, i8
  spirv.ReturnValue %r : i8
}
