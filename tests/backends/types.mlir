// Values of every kind get to each backend and back. The pipeline leaves the programs as they are, so
// any finding is a fault of the way there.
// RUN: lockstep check %s --pass-pipeline cse | FileCheck %s
// RUN: lockstep check %s --pass-pipeline cse --backend cpu | FileCheck %s
// CHECK: 9 functions: 9 ok

// RUN: lockstep check %s --pass-pipeline cse --backend vulkan --function words | FileCheck %s --check-prefix=DEVICE
// RUN: lockstep check %s --pass-pipeline cse --backend vulkan --function odd_widths | FileCheck %s --check-prefix=DEVICE
// RUN: lockstep check %s --pass-pipeline cse --device lavapipe --backend vulkan --function every_width \
// RUN:   | FileCheck %s --check-prefix=DEVICE
// DEVICE: 1 function: 1 ok

// What a device lacks goes to the other backends.
// RUN: exits-with.sh 2 lockstep check %s --pass-pipeline cse --backend vulkan --function every_width \
// RUN:   | FileCheck %s --check-prefix=LACKS
// LACKS: unsupported in @every_width: vulkan:

func.func @words(%a: vector<3xi32>, %b: f32, %c: i1) -> (vector<3xi32>, f32) {
  %0 = arith.muli %a, %a : vector<3xi32>
  %1 = arith.negf %b : f32
  %2 = arith.select %c, %1, %b : f32
  return %0, %2 : vector<3xi32>, f32
}

func.func @odd_widths(%a: i13, %b: i13, %c: vector<2xi4>) -> (i13, vector<2xi4>) {
  %0 = arith.maxsi %a, %b : i13
  %1 = arith.muli %c, %c : vector<2xi4>
  return %0, %1 : i13, vector<2xi4>
}

spirv.func @every_width(%a: i8, %b: i16, %c: i64, %d: f16, %e: f64) -> !spirv.struct<(i8, i16, i64, f16, f64)> "None" {
  %0 = spirv.Not %a : i8
  %1 = spirv.IMul %b, %b : i16
  %2 = spirv.SNegate %c : i64
  %3 = spirv.FNegate %d : f16
  %4 = spirv.FNegate %e : f64
  %r = spirv.CompositeConstruct %0, %1, %2, %3, %4 : (i8, i16, i64, f16, f64) -> !spirv.struct<(i8, i16, i64, f16, f64)>
  spirv.ReturnValue %r : !spirv.struct<(i8, i16, i64, f16, f64)>
}

func.func @wide(%a: i128, %b: i128, %c: i200) -> (i128, i200) {
  %0 = arith.muli %a, %b : i128
  %1 = arith.addi %c, %c : i200
  return %0, %1 : i128, i200
}

func.func @floats(%a: bf16, %b: f16, %c: f128) -> (bf16, f16, f128) {
  %0 = arith.addf %a, %a : bf16
  %1 = arith.mulf %b, %b : f16
  %2 = arith.mulf %c, %c : f128
  return %0, %1, %2 : bf16, f16, f128
}

func.func @matrix(%a: vector<2x3xi32>, %n: index) -> (vector<2x3xi32>, index) {
  %0 = arith.addi %a, %a : vector<2x3xi32>
  %1 = arith.muli %n, %n : index
  return %0, %1 : vector<2x3xi32>, index
}

func.func @tensors(%a: tensor<2x?xi16>, %b: tensor<2x?xi16>) -> tensor<2x?xi1> {
  %0 = arith.cmpi slt, %a, %b : tensor<2x?xi16>
  return %0 : tensor<2x?xi1>
}

func.func @recursive(%n: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %done = arith.cmpi sle, %n, %zero : i8
  cf.cond_br %done, ^base, ^step
^base:
  return %one : i8
^step:
  %less = arith.subi %n, %one : i8
  %rest = func.call @recursive(%less) : (i8) -> i8
  %product = arith.muli %n, %rest : i8
  return %product : i8
}

func.func @passes_through(%a: i16) -> i16 {
  return %a : i16
}
