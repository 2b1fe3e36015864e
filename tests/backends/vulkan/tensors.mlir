// RUN: lockstep check --backend vulkan --lowering tosa-to-linalg --impl lockstep %s 2>&1 | FileCheck %s
// RUN: lockstep check --backend vulkan --pass-pipeline 'builtin.module(symbol-dce)' %s 2>&1 | FileCheck %s
// CHECK: 7 functions: 7 ok

func.func @unchanged(%a: tensor<2x3xi16>, %b: tensor<2xi1>) -> (tensor<2xi1>, tensor<2x3xi16>) {
  return %b, %a : tensor<2xi1>, tensor<2x3xi16>
}

func.func @dynamic_broadcast(%a: tensor<?x3xf32>, %b: tensor<?x1xf32>) -> tensor<?x3xf32> {
  %r = tosa.sub %a, %b : (tensor<?x3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

func.func @padded_convolution(%a: tensor<1x3x3x2xi8>, %bias: tensor<1xi32>) -> tensor<1x2x3x1xi32> {
  %weights = "tosa.const"() <{values = dense<[[[[1, -128], [127, 4]], [[-5, 6], [7, -8]]]]> : tensor<1x2x2x2xi8>}> : () -> tensor<1x2x2x2xi8>
  %zero = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.conv2d %a, %weights, %bias, %zero, %zero
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>}
      : (tensor<1x3x3x2xi8>, tensor<1x2x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x1xi32>
  return %r : tensor<1x2x3x1xi32>
}

func.func @scatter(%a: tensor<1x4x2xi8>, %b: tensor<1x2x2xi8>) -> tensor<1x4x2xi8> {
  %at = "tosa.const"() <{values = dense<[[1, 3]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r = tosa.scatter %a, %at, %b : (tensor<1x4x2xi8>, tensor<1x2xi32>, tensor<1x2x2xi8>) -> tensor<1x4x2xi8>
  return %r : tensor<1x4x2xi8>
}

// A result may be a strided view of an argument.
func.func @slices(%a: tensor<3x4xi32>) -> (tensor<2xi32>, tensor<4xi32>) {
  %column = tensor.extract_slice %a[0, 1] [2, 1] [2, 1] : tensor<3x4xi32> to tensor<2xi32>
  %block = tensor.extract_slice %a[1, 1] [2, 2] [1, 1] : tensor<3x4xi32> to tensor<2x2xi32>
  %flat = tensor.collapse_shape %block [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  return %column, %flat : tensor<2xi32>, tensor<4xi32>
}

// Each carried tensor is read before any is overwritten.
func.func @swap(%a: tensor<3xi8>, %b: tensor<3xi8>, %n: i2) -> (tensor<3xi8>, tensor<3xi8>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = arith.extui %n : i2 to i32
  %r:2 = scf.for %i = %zero to %trips step %one iter_args(%x = %a, %y = %b)
      -> (tensor<3xi8>, tensor<3xi8>) : i32 {
    %sum = arith.addi %x, %y : tensor<3xi8>
    scf.yield %sum, %x : tensor<3xi8>, tensor<3xi8>
  }
  return %r#0, %r#1 : tensor<3xi8>, tensor<3xi8>
}

// Each input starts from the variable's first value, and what was read outlives a write.
tosa.variable @state = dense<[5, -7]> : tensor<2xi8>
func.func @variable(%a: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %old = tosa.variable_read @state : tensor<2xi8>
  tosa.variable_write @state, %a : tensor<2xi8>
  %new = tosa.variable_read @state : tensor<2xi8>
  return %old, %new : tensor<2xi8>, tensor<2xi8>
}
