// At -O0 the CPU backend rewrites what LLVM's fast selector lacks. The pipeline leaves the programs as
// they are, so any finding is a fault of that. Functions are judged a few at a time, and later ones
// call the helpers that earlier ones left.
// RUN: lockstep check %s --pass-pipeline symbol-dce --backend cpu --jobs 1 | FileCheck %s
// CHECK: 8 functions: 8 ok

func.func @halves_in_a_loop(%a: f16, %b: f16) -> f16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %half = arith.constant 0.5 : f16
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %a, %y = %b) -> (f16, f16) {
    %less = arith.cmpf olt, %x, %y : f16
    %least = arith.select %less, %x, %y : f16
    %scaled = arith.mulf %least, %half : f16
    scf.yield %y, %scaled : f16, f16
  }
  return %r#1 : f16
}

// These differ from the ops above only in a type or a predicate.
func.func @other_halves(%a: bf16, %b: bf16, %c: f16, %d: f16) -> (bf16, i1, i1) {
  %product = arith.mulf %a, %b : bf16
  %less = arith.cmpf olt, %a, %b : bf16
  %greater = arith.cmpf ogt, %c, %d : f16
  return %product, %less, %greater : bf16, i1, i1
}

func.func @halves_in_memory(%a: tensor<3xf16>) -> tensor<3xf16> {
  %r = arith.negf %a : tensor<3xf16>
  return %r : tensor<3xf16>
}

func.func @bits(%a: i1, %b: i1, %c: i1) -> (i1, i1, i1, i1, f32, f32) {
  %sum = arith.addi %a, %b : i1
  %signed = arith.cmpi slt, %a, %b : i1
  %unsigned = arith.cmpi ult, %a, %b : i1
  %chosen = arith.select %c, %sum, %signed : i1
  %minus = arith.sitofp %a : i1 to f32
  %plus = arith.uitofp %a : i1 to f32
  return %sum, %signed, %unsigned, %chosen, %minus, %plus : i1, i1, i1, i1, f32, f32
}

func.func @intrinsics(%a: i8, %b: i8, %x: f32, %y: f32) -> (i8, i8, i8, f32, f32) {
  %signed = arith.maxsi %a, %b : i8
  %unsigned = arith.maxui %a, %b : i8
  %zeros = math.ctlz %a : i8
  %rest = arith.remf %x, %y : f32
  %real = arith.sitofp %a : i8 to f32
  return %signed, %unsigned, %zeros, %rest, %real : i8, i8, i8, f32, f32
}

func.func @same_again(%a: i8, %b: i8, %x: f16) -> (i8, f16) {
  %signed = arith.maxsi %b, %a : i8
  %square = arith.mulf %x, %x : f16
  return %signed, %square : i8, f16
}

func.func @masked(%data: vector<4xi16>, %on: vector<4xi1>, %off: vector<4xi1>, %other: vector<4xi16>)
    -> vector<4xi16> {
  %c0 = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %buffer = memref.alloc() : memref<4xi16>
  vector.maskedstore %buffer[%c0], %all, %other : memref<4xi16>, vector<4xi1>, vector<4xi16>
  vector.maskedstore %buffer[%c0], %on, %data : memref<4xi16>, vector<4xi1>, vector<4xi16>
  %sum = arith.addi %data, %other : vector<4xi16>
  %r = vector.maskedload %buffer[%c0], %off, %sum
      : memref<4xi16>, vector<4xi1>, vector<4xi16> into vector<4xi16>
  return %r : vector<4xi16>
}

// A lane that is off has an address far out of bounds.
func.func @scattered(%data: vector<2xi32>, %on: vector<2xi1>, %other: vector<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %near = arith.constant dense<[1, 0]> : vector<2xi64>
  %far = arith.constant dense<1000000000000> : vector<2xi64>
  %places = arith.select %on, %near, %far : vector<2xi1>, vector<2xi64>
  %buffer = memref.alloc() : memref<2xi32>
  vector.scatter %buffer[%c0] [%places], %on, %data
      : memref<2xi32>, vector<2xi64>, vector<2xi1>, vector<2xi32>
  %r = vector.gather %buffer[%c0] [%places], %on, %other
      : memref<2xi32>, vector<2xi64>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %sum = vector.reduction <xor>, %r : vector<2xi32> into i32
  return %sum : i32
}
