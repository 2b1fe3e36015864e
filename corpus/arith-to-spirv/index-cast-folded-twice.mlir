// RUN: mlir-opt %s --convert-arith-to-spirv
// Two index casts in a row can crash the pass, if the result has an emulated type.
// MLIR 22.1.8: crashes
func.func @f() -> i8 {
  %a = arith.constant 0 : i32
  %i = arith.index_cast %a : i32 to index
  %r = arith.index_cast %i : index to i8
  return %r : i8
}
