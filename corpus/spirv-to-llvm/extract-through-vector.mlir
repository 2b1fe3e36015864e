// RUN: mlir-opt %s --convert-spirv-to-llvm
// An index path that goes through an array into a vector is handed to `extractvalue` whole, and
// likewise to `insertvalue`.
// MLIR 22.1.8: crashes
spirv.func @f(%a: !spirv.array<2 x vector<3xi32>>) -> i32 "None" {
  %r = spirv.CompositeExtract %a[1 : i32, 2 : i32] : !spirv.array<2 x vector<3xi32>>
  spirv.ReturnValue %r : i32
}
