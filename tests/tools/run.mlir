// RUN: lockstep run %s --function divide --input -7 --input 2 | FileCheck %s --check-prefix=DIVIDE --match-full-lines
// RUN: lockstep run %s --function divide --input '-7 : i32' --input 0x2 --backend cpu | FileCheck %s --check-prefix=DIVIDE
// RUN: lockstep run %s --function divide --input -7 --input 2 --backend vulkan --lowering arith-to-spirv \
// RUN:   --impl lockstep | FileCheck %s --check-prefix=DIVIDE
// DIVIDE:      -3 : i32
// DIVIDE-NEXT: -4 : i32
// RUN: exits-with.sh 2 lockstep run %s --function divide --input 1 --input 0 --backend cpu | FileCheck %s --check-prefix=ZERO
// ZERO: division by zero
// RUN: exits-with.sh 2 lockstep run %s --function divide --input 1 | FileCheck %s --check-prefix=COUNT
// COUNT: @divide takes 2 arguments, but --input was given 1 times
// RUN: exits-with.sh 2 lockstep run %s --function divide --input 1 --input 2.5 | FileCheck %s --check-prefix=TYPE
// TYPE: --input for argument 1 of @divide: '2.5' is not a value of type i32
func.func @divide(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.divsi %a, %b : i32
  %1 = arith.floordivsi %a, %b : i32
  return %0, %1 : i32, i32
}

// A backend shows what the pipeline made of the function, right or wrong.
// RUN: lockstep run %s --function narrow --input -100 | FileCheck %s --check-prefix=RIGHT
// RUN: lockstep run %s --function narrow --input -100 --backend vulkan --lowering arith-to-spirv --impl lockstep \
// RUN:   | FileCheck %s --check-prefix=RIGHT
// RUN: lockstep run %s --function narrow --input -100 --backend vulkan --lowering arith-to-spirv | FileCheck %s --check-prefix=WRONG
// RIGHT: {{^}}-25 : i8
// WRONG: {{^}}39 : i8
func.func @narrow(%a: i8) -> i8 {
  %two = arith.constant 2 : i8
  %0 = arith.shrsi %a, %two : i8
  return %0 : i8
}

// RUN: lockstep run %s --function shift --input '[1, 1]' --input 'dense<[3, 8]>' | FileCheck %s --check-prefix=POISON
// POISON: [8 : i8, #ub.poison]
func.func @shift(%a: vector<2xi8>, %n: vector<2xi8>) -> vector<2xi8> {
  %0 = arith.shli %a, %n : vector<2xi8>
  return %0 : vector<2xi8>
}

// Results go out as .npy files and come back in.
// RUN: rm -rf %t && lockstep run %s --function double --input '[1.5, -inf, 1e3]' --out %t
// RUN: lockstep run %s --function double --input @%t/result0.npy --backend cpu | FileCheck %s --check-prefix=NPY
// NPY: dense<[6.000000e+00, 0xFF800000, 4.000000e+03]> : tensor<3xf32>
// RUN: head -c -1 %t/result0.npy > %t/short.npy
// RUN: exits-with.sh 2 lockstep run %s --function double --input @%t/short.npy | FileCheck %s --check-prefix=SHORT
// SHORT: short.npy': it has 11 bytes of data, but its shape needs 12
func.func @double(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.addf %a, %a : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: exits-with.sh 2 lockstep run %s | FileCheck %s --check-prefix=WHICH
// WHICH: choose a function with --function; the file has: divide, narrow, shift, double
