// RUN: mlir-opt %s --convert-arith-to-spirv
// A no-wrap decoration is put on the i32 that holds an i16, which can overflow when the i16 does
// not.
// Input: %a = -32768, %b = 32767
// Right: -32768
// MLIR 22.1.8: undefined behaviour
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  func.func @f(%a: i16, %b: i16) -> i16 {
    %s = arith.muli %b, %b : i16
    %r = arith.muli %s, %a overflow<nuw> : i16
    return %r : i16
  }
}
