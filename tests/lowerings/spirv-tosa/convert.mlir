// RUN: lockstep-opt --lockstep-tosa-to-spirv %s | FileCheck %s --implicit-check-not='{{[ "]}}tosa.' --implicit-check-not=func.func
// RUN: lockstep-opt --lockstep-tosa-to-spirv %s | lockstep-opt --lockstep-spirv-to-tosa \
// RUN:   | FileCheck %s --check-prefix=BACK --implicit-check-not=spirv
// RUN: mlir-opt --load-pass-plugin=%lockstep_plugin --pass-pipeline='builtin.module(lockstep-tosa-to-spirv)' %s \
// RUN:   | mlir-opt --load-dialect-plugin=%lockstep_plugin | FileCheck %s
// RUN: lockstep check %s --lowering tosa-to-spirv --impl lockstep --json - | FileCheck %s --check-prefix=RIGHT
// RIGHT-COUNT-5: "verdict": "ok"
// RIGHT:         "cpu": {{[1-9]}}
// RIGHT-NEXT:    "interp": {{[1-9]}}
// RIGHT-NEXT:    "vulkan": {{[1-9]}}

// CHECK:      spirv.module Logical Vulkan attributes {spirv.target_env = {{.*}}v1.5, {{.*}}GraphARM
// CHECK-NEXT: spirv.ARM.Graph @scalars(%arg0: !spirv.arm.tensor<1xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>},
// CHECK-SAME:   -> (!spirv.arm.tensor<1xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>})
// CHECK-SAME:   entry_point = true
// CHECK-NEXT: spirv.Tosa.ArgMax axis = 0, nan_mode = <Propagate>, %arg1 : !spirv.arm.tensor<3xf32> -> !spirv.arm.tensor<1xi32>
// CHECK-NEXT: spirv.Tosa.Sub %arg0, %0
// BACK-LABEL: func.func @scalars(%arg0: tensor<1xi32>, %arg1: tensor<3xf32>) -> tensor<1xi32>
// BACK:       tosa.argmax {{.*}} -> tensor<i32>
// BACK:       tosa.reshape
func.func @scalars(%a: tensor<i32>, %b: tensor<3xf32>) -> tensor<i32> {
  %0 = tosa.argmax %b {axis = 0 : i32} : (tensor<3xf32>) -> tensor<i32>
  %1 = tosa.sub %a, %0 : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %2 = tosa.identity %1 : (tensor<i32>) -> tensor<i32>
  return %2 : tensor<i32>
}

// CHECK-LABEL: @weights(
// CHECK: spirv.Constant dense<-7> : !spirv.arm.tensor<1x1x1x1xi8>
// CHECK: spirv.Constant dense<[-5, 6]> : !spirv.arm.tensor<2xi32>
// CHECK: spirv.Tosa.TransposeConv2D out_pad = [0, 0, 0, 1], stride = [1, 2], acc_type = <INT32>, local_bound = false,
func.func @weights(%a: tensor<1x1x2x1xi8>) -> (tensor<1x1x4x1xi32>, tensor<2xi32>) {
  %weight = "tosa.const"() <{values = dense<-7> : tensor<1x1x1x1xi4>}> : () -> tensor<1x1x1x1xi4>
  %blob = "tosa.const"() <{values = dense_resource<blob> : tensor<2xi32>}> : () -> tensor<2xi32>
  %bias = "tosa.const"() <{values = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero8 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero4 = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %r = tosa.transpose_conv2d %a, %weight, %bias, %zero8, %zero4
      {out_pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 2>, acc_type = i32}
      : (tensor<1x1x2x1xi8>, tensor<1x1x1x1xi4>, tensor<1xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x1x4x1xi32>
  return %r, %blob : tensor<1x1x4x1xi32>, tensor<2xi32>
}

// CHECK-LABEL: @wide(%arg0: !spirv.arm.tensor<?x?xi64>
// CHECK: spirv.Tosa.Rescale scale32 = false, rounding_mode = <InexactRound>, per_channel = true,
// BACK-LABEL: @wide(%arg0: tensor<?x?xi48>
// BACK: rounding_mode = INEXACT_ROUND{{.*}} (tensor<?x2xi48>,
func.func @wide(%a: tensor<?x2xi48>) -> tensor<?x2xi8> {
  %multiplier = "tosa.const"() <{values = dense<[3, 5]> : tensor<2xi16>}> : () -> tensor<2xi16>
  %shift = "tosa.const"() <{values = dense<40> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zero48 = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %zero8 = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %a, %multiplier, %shift, %zero48, %zero8
      {scale32 = false, rounding_mode = INEXACT_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false}
      : (tensor<?x2xi48>, tensor<2xi16>, tensor<2xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}

// CHECK-LABEL: @open_sizes(
// CHECK: spirv.Constant dense<[3, 2]> : !spirv.arm.tensor<2xi32>
// CHECK: spirv.Tosa.Reshape
// CHECK: spirv.Constant dense<[1, 0]> : !spirv.arm.tensor<2xi32>
// CHECK: spirv.Constant dense<[2, 1]> : !spirv.arm.tensor<2xi32>
// CHECK: spirv.Tosa.Slice
func.func @open_sizes(%a: tensor<6xi16>) -> tensor<2x1xi16> {
  %shape = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %shape : (tensor<6xi16>, !tosa.shape<2>) -> tensor<?x2xi16>
  %start = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.slice %0, %start, %size : (tensor<?x2xi16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1xi16>
  return %1 : tensor<2x1xi16>
}

// CHECK-LABEL: @spectrum(
// CHECK: %[[BOTH:.*]] = spirv.Tosa.RFFT2D local_bound = false, %arg0
// CHECK: %[[REAL:.*]] = spirv.CompositeExtract %[[BOTH]][0 : i32]
// CHECK: %[[IMAGINARY:.*]] = spirv.CompositeExtract %[[BOTH]][1 : i32]
// CHECK: spirv.ARM.GraphOutputs %[[IMAGINARY]], %[[REAL]]
// BACK-LABEL: @spectrum(
// BACK: return %output_imag, %output_real
func.func @spectrum(%a: tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<?x2x3xf32>) {
  %real, %imaginary = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<?x2x3xf32>, tensor<1x2x3xf32>)
  return %imaginary, %real : tensor<1x2x3xf32>, tensor<?x2x3xf32>
}

{-# dialect_resources: {builtin: {blob: "0x04000000FBFFFFFF06000000"}} #-}
