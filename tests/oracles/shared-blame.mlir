// Between two conversions an emulated value cannot be interpreted. The one that lowered the op is
// blamed, in either order, and not the one that only lowered the wrapper.
// RUN: exits-with.sh 1 lockstep check %s --function alone --pass-pipeline convert-math-to-spirv,lockstep-arith-to-spirv | FileCheck %s
// RUN: exits-with.sh 1 lockstep check %s --function alone --pass-pipeline lockstep-arith-to-spirv,convert-math-to-spirv | FileCheck %s
// RUN: lockstep reduce %s --function mixed -o %t.mlir --pass-pipeline convert-math-to-spirv,lockstep-arith-to-spirv | FileCheck %s
// CHECK: convert-math-to-spirv emits wrong code for math.absi
func.func @alone(%x: i8) -> i8 {
  %r = math.absi %x : i8
  return %r : i8
}

func.func @mixed(%x: i8, %y: i8) -> i8 {
  %size = math.absi %x : i8
  %r = arith.xori %size, %y : i8
  return %r : i8
}
