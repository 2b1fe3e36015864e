// RUN: mlir-opt %s --convert-scf-to-spirv
// The pass is right, but the serializer is not. It splits a loop's header before a loop inside it,
// and the inner loop's phi still names the first half as its predecessor.
// MLIR 22.1.8: the SPIR-V validator rejects the shader
func.func @f(%a: i32, %c: i1) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %inner = scf.while (%y = %a) : (i32) -> i32 {
      scf.condition(%c) %y : i32
    } do {
    ^bb0(%y: i32):
      scf.yield %y : i32
    }
    scf.condition(%c) %x : i32
  } do {
  ^bb0(%x: i32):
    scf.yield %x : i32
  }
  return %r : i32
}
