// The reference and the backends give graphs the values of TOSA 1.0. These are worked out from the
// specification, and pin each enumeration's numbers.

// RUN: lockstep-opt %s | lockstep-opt | FileCheck %s --check-prefix=SYNTAX
// RUN: lockstep check %s --pass-pipeline=lockstep-spirv-to-tosa | FileCheck %s --check-prefix=BACK
// BACK: 5 functions: 5 ok

// RUN: lockstep run %s --function round --input '[1, -2, 5]' | FileCheck %s --check-prefix=ROUND
// RUN: lockstep run %s --function round --input 'dense<[1, -2, 5]> : !spirv.arm.tensor<3xi32>' --backend cpu \
// RUN:   --pass-pipeline=cse | FileCheck %s --check-prefix=ROUND
// RUN: lockstep run %s --function round --input '[1, -2, 5]' --backend vulkan --pass-pipeline=cse \
// RUN:   | FileCheck %s --check-prefix=ROUND
// ROUND:      dense<[0, 0, 1]> : tensor<3xi32>
// ROUND-NEXT: dense<[1, -1, 2]> : tensor<3xi32>
// SYNTAX: spirv.Tosa.Rescale scale32 = true, rounding_mode = <SingleRound>, per_channel = false, input_unsigned = false, output_unsigned = false, %arg0, %{{.*}} : !spirv.arm.tensor<3xi32>, {{.*}} -> !spirv.arm.tensor<3xi32>
!words = !spirv.arm.tensor<3xi32>
!word = !spirv.arm.tensor<1xi32>
!byte = !spirv.arm.tensor<1xi8>
spirv.ARM.Graph @round(%a: !words) -> (!words, !words) {
  %multiplier = spirv.Constant dense<1073741824> : !word
  %shift = spirv.Constant dense<32> : !byte
  %zero = spirv.Constant dense<0> : !word
  %single = spirv.Tosa.Rescale scale32 = true, rounding_mode = <SingleRound>, per_channel = false,
      input_unsigned = false, output_unsigned = false, %a, %multiplier, %shift, %zero, %zero
      : !words, !word, !byte, !word, !word -> !words
  %double = spirv.Tosa.Rescale scale32 = true, rounding_mode = <DoubleRound>, per_channel = false,
      input_unsigned = false, output_unsigned = false, %a, %multiplier, %shift, %zero, %zero
      : !words, !word, !byte, !word, !word -> !words
  spirv.ARM.GraphOutputs %single, %double : !words, !words
}

// RUN: lockstep run %s --function nans --input '[1, nan, 3]' | FileCheck %s --check-prefix=NANS
// NANS:      dense<1> : tensor<1xi32>
// NANS-NEXT: dense<2> : tensor<1xi32>
// NANS-NEXT: dense<[1.500000e+00, 1.500000e+00, 2.000000e+00]> : tensor<3xf32>
// SYNTAX: spirv.Tosa.ArgMax axis = 0, nan_mode = <Propagate>, %arg0 : !spirv.arm.tensor<3xf32> -> !spirv.arm.tensor<1xi32>
// SYNTAX: spirv.Tosa.Clamp min_val = 1.500000e+00 : f32, max_val = 2.000000e+00 : f32, nan_mode = <Ignore>, %arg0 :
!floats = !spirv.arm.tensor<3xf32>
spirv.ARM.Graph @nans(%a: !floats) -> (!word, !word, !floats) {
  %first = spirv.Tosa.ArgMax axis = 0, nan_mode = <Propagate>, %a : !floats -> !word
  %greatest = spirv.Tosa.ArgMax axis = 0, nan_mode = <Ignore>, %a : !floats -> !word
  %clamped = spirv.Tosa.Clamp min_val = 1.5 : f32, max_val = 2.0 : f32, nan_mode = <Ignore>, %a : !floats -> !floats
  spirv.ARM.GraphOutputs %first, %greatest, %clamped : !word, !word, !floats
}

// RUN: lockstep run %s --function wide --input '[-32768, 7]' --input 'dense<-1099511627776> : tensor<1xi64>' \
// RUN:   | FileCheck %s --check-prefix=WIDE
// WIDE: dense<{{\[+}}-1099511627776], [-1099507433472], [-1099511628672]]]]> : tensor<1x1x3x1xi48>
// SYNTAX: spirv.Tosa.Conv2D pad = [0, 0, 1, 0], stride = [1, 1], dilation = [1, 1], acc_type = <INT48>, local_bound = false, %arg0,
!row = !spirv.arm.tensor<1x1x2x1xi16>
!sums = !spirv.arm.tensor<1x1x3x1xi64>
spirv.ARM.Graph @wide(%a: !row, %bias: !spirv.arm.tensor<1xi64>) -> !sums {
  %weight = spirv.Constant dense<-128> : !spirv.arm.tensor<1x1x1x1xi8>
  %zero16 = spirv.Constant dense<0> : !spirv.arm.tensor<1xi16>
  %zero8 = spirv.Constant dense<0> : !byte
  %r = spirv.Tosa.Conv2D pad = [0, 0, 1, 0], stride = [1, 1], dilation = [1, 1], acc_type = <INT48>, local_bound = false,
      %a, %weight, %bias, %zero16, %zero8
      : !row, !spirv.arm.tensor<1x1x1x1xi8>, !spirv.arm.tensor<1xi64>, !spirv.arm.tensor<1xi16>, !byte -> !sums
  spirv.ARM.GraphOutputs %r : !sums
}

// RUN: lockstep run %s --function resize --input '[10, 20]' | FileCheck %s --check-prefix=RESIZE
// RESIZE:      dense<{{\[+}}10], [20], [20]]]]> : tensor<1x1x3x1xi16>
// RESIZE-NEXT: dense<{{\[+}}20], [30], [40]]]]> : tensor<1x1x3x1xi48>
!four = !spirv.arm.tensor<4xi32>
!two = !spirv.arm.tensor<2xi32>
!near = !spirv.arm.tensor<1x1x3x1xi16>
spirv.ARM.Graph @resize(%a: !row) -> (!near, !sums) {
  %scale = spirv.Constant dense<[1, 1, 2, 1]> : !four
  %none = spirv.Constant dense<0> : !two
  %near = spirv.Tosa.Resize mode = <NearestNeighbor>, %a, %scale, %none, %none : !row, !four, !two, !two -> !near
  %mixed = spirv.Tosa.Resize mode = <Bilinear>, %a, %scale, %none, %none : !row, !four, !two, !two -> !sums
  spirv.ARM.GraphOutputs %near, %mixed : !near, !sums
}

// RUN: lockstep run %s --function spectrum --input '[1, 2]' --input '[8, 4]' | FileCheck %s --check-prefix=SPECTRUM
// SPECTRUM: dense<{{\[+}}1.200000e+01, 4.000000e+00]]]> : tensor<1x1x2xf32>
// SYNTAX: spirv.Tosa.FFT2D inverse = false, local_bound = true, %arg0, %arg1 : {{.*}} -> !spirv.struct<(
!half = !spirv.arm.tensor<1x1x2xf32>
!pair = !spirv.struct<(!half, !half)>
spirv.module Logical Vulkan {
  spirv.ARM.Graph @spectrum(%real: !half, %imaginary: !half) -> !half {
    %both = spirv.Tosa.FFT2D inverse = false, local_bound = true, %real, %imaginary : !half, !half -> !pair
    %second = spirv.CompositeExtract %both[1 : i32] : !pair
    spirv.ARM.GraphOutputs %second : !half
  }
}
