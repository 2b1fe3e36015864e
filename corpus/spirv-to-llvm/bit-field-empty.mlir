// RUN: mlir-opt %s --convert-spirv-to-llvm
// A field of no bits is extracted with a shift by the width.
// Input: %base = -9, %offset = 7, %count = 0
// Right: 0
// MLIR 22.1.8: poison
spirv.func @f(%base: i64, %offset: i8, %count: i8) -> i64 "None" {
  %r = spirv.BitFieldSExtract %base, %offset, %count : i64, i8, i8
  spirv.ReturnValue %r : i64
}
