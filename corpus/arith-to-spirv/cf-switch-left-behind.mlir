// RUN: mlir-opt %s --convert-cf-to-spirv
// Converting a branch changes the types of its target's arguments, though a `cf.switch` that stays
// goes there too.
// MLIR 22.1.8: `cf.switch` fails the verifier
func.func @f(%key: i32, %a: index, %b: index) -> index {
  cf.switch %key : i32, [default: ^end(%a : index), 2: ^case]
^case:
  cf.br ^end(%b : index)
^end(%r: index):
  return %r : index
}
