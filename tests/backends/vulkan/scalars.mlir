// What a pipeline leaves of scf, math and calls is finished by the backend.
// RUN: lockstep check --backend vulkan --pass-pipeline 'builtin.module(symbol-dce)' %s 2>&1 | FileCheck %s
// CHECK: 8 functions: 8 ok

func.func @no_trips(%x: i32, %n: i2) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = arith.extsi %n : i2 to i32
  %r = scf.for %i = %zero to %trips step %one iter_args(%y = %x) -> i32 : i32 {
    %square = arith.muli %y, %y : i32
    scf.yield %square : i32
  }
  return %r : i32
}

func.func @narrow_swap(%x: i8, %y: i8) -> (i8, i8) {
  %low = arith.constant -100 : i8
  %high = arith.constant 80 : i8
  %step = arith.constant 60 : i8
  %r:2 = scf.for %i = %low to %high step %step iter_args(%a = %x, %b = %y) -> (i8, i8) : i8 {
    %sum = arith.addi %a, %i : i8
    scf.yield %b, %sum : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

func.func @halve_while_even(%x: i16) -> i16 {
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %r = scf.while (%a = %x) : (i16) -> i16 {
    %odd = arith.trunci %a : i16 to i1
    %more = scf.if %odd -> i1 {
      %false = arith.constant false
      scf.yield %false : i1
    } else {
      %nonzero = arith.cmpi ne, %a, %zero : i16
      scf.yield %nonzero : i1
    }
    scf.condition(%more) %a : i16
  } do {
  ^body(%a: i16):
    %half = arith.shrui %a, %one : i16
    scf.yield %half : i16
  }
  return %r : i16
}

func.func @narrow_math(%x: i8) -> (i8, i8) {
  %zeros = math.ctlz %x : i8
  %size = math.absi %x : i8
  return %zeros, %size : i8, i8
}

func.func @calls(%x: i8) -> i8 {
  %a:2 = call @narrow_math(%x) : (i8) -> (i8, i8)
  %b:2 = call @narrow_math(%a#1) : (i8) -> (i8, i8)
  %r = arith.subi %a#0, %b#0 : i8
  return %r : i8
}

// The result is an argument of the merge block.
spirv.func @loop_result(%start: i32) -> i32 "None" {
  %limit = spirv.Constant 9 : i32
  %r = spirv.mlir.loop -> i32 {
    spirv.Branch ^header(%start : i32)
  ^header(%x: i32):
    %more = spirv.UGreaterThan %x, %limit : i32
    spirv.BranchConditional %more, ^continue, ^merge(%x : i32)
  ^continue:
    %next = spirv.UDiv %x, %limit : i32
    spirv.Branch ^header(%next : i32)
  ^merge(%last: i32):
    spirv.mlir.merge %last : i32
  }
  spirv.ReturnValue %r : i32
}

func.func @signs(%x: vector<2xf32>, %y: vector<2xf32>) -> vector<2xf32> {
  %size = math.absf %y : vector<2xf32>
  %r = math.copysign %size, %x : vector<2xf32>
  return %r : vector<2xf32>
}

func.func @power(%x: i4, %y: i3) -> f32 {
  %base = arith.sitofp %x : i4 to f32
  %exponent = arith.sitofp %y : i3 to f32
  %r = math.powf %base, %exponent : f32
  return %r : f32
}
