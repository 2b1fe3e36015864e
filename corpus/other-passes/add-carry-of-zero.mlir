// RUN: mlir-opt %s --canonicalize
// Fault: the sum and the carry change places.
// Input: %x = 1
// Right: [1, 0]
// MLIR 22.1.8: [0, 1]
spirv.func @f(%x: i32 {lockstep.input = 1 : i32}) -> !spirv.struct<(i32, i32)> "None" {
  %zero = spirv.Constant 0 : i32
  %r = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
  spirv.ReturnValue %r : !spirv.struct<(i32, i32)>
}
