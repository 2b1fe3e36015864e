// A pass on SPIR-V is not blamed for what Vulkan makes of its source.
// RUN: exits-with.sh 1 lockstep check %s --pass-pipeline cse | FileCheck %s --implicit-check-not=error:

// MLIR's serializer declares the one vector type twice.
spirv.func @twins(%a: vector<2xi32>, %b: vector<2xui32>) -> vector<2xi32> "None" {
  %c = spirv.Bitcast %b : vector<2xui32> to vector<2xi32>
  %r = spirv.IAdd %a, %c : vector<2xi32>
  spirv.ReturnValue %r : vector<2xi32>
}

spirv.func @ignores(%a: i32, %wide: i64) -> i32 "None" {
  spirv.ReturnValue %a : i32
}
spirv.func @calls(%a: i32, %wide: i64) -> i32 "None" {
  %r = spirv.FunctionCall @ignores(%a, %wide) : (i32, i64) -> i32
  spirv.ReturnValue %r : i32
}

// Vulkan leaves the remainder open, which no finishing pass has brought about.
// CHECK: error: wrong-code in @clamps: the vulkan backend gives a wrong result
spirv.func @clamps(%x: i32 {lockstep.input = 0 : i32}) -> vector<2xi32> "None" {
  %zero = spirv.Constant 0 : i32
  %minus = spirv.Constant -3 : i32
  %clamped = spirv.GL.SClamp %zero, %minus, %x : i32
  %rest = spirv.SRem %x, %minus : i32
  %r = spirv.CompositeConstruct %clamped, %rest : (i32, i32) -> vector<2xi32>
  spirv.ReturnValue %r : vector<2xi32>
}
