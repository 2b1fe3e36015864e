// RUN: not lockstep-opt --split-input-file --lockstep-tosa-to-linalg %s 2>&1 | FileCheck %s

// CHECK: error: cannot convert 'tosa.custom': its meaning is implementation-defined
func.func @custom(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.custom %a {operator_name = "f", domain_name = "d", implementation_attrs = ""}
      : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: cannot convert 'tosa.abs': unsupported type tensor<2xi64>
func.func @draft_type(%a: tensor<2xi64>) -> tensor<2xi64> {
  %r = tosa.abs %a : (tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// CHECK: error: cannot convert 'tosa.cast': unsupported type tensor<2xui8>
func.func @unsigned(%a: tensor<2xui8>) -> tensor<2xi32> {
  %r = tosa.cast %a : (tensor<2xui8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: cannot convert 'tosa.exp': unsupported type i32
func.func @integer_exp(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.exp %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: cannot convert 'tosa.abs': an operand has no rank
func.func @unranked(%a: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: failed to legalize operation 'tosa.dim'
func.func @draft_op(%a: tensor<2xf32>) {
  %r = tosa.dim %a {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.variable': its shape is not static
tosa.variable @growing : tensor<?xf32>

// -----

// CHECK: error: cannot convert 'tosa.slice': the slice reaches past its input
func.func @slice_past_the_end(%a: tensor<2xi32>) -> tensor<3xi32> {
  %start = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %a, %start, %size : (tensor<2xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: error: cannot convert 'tosa.conv2d': sizes that must be equal are 1 and 2
func.func @other_channels(%a: tensor<1x1x1x1xf32>, %w: tensor<3x1x1x2xf32>, %z: tensor<1xf32>) {
  %r = tosa.conv2d %a, %w, %z, %z, %z
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x1x1xf32>, tensor<3x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x3xf32>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.depthwise_conv2d': sizes that must be equal are 2 and 1
func.func @other_batch(%a: tensor<2x1x1x2xf32>, %w: tensor<1x1x2x3xf32>, %z: tensor<1xf32>) {
  %r = tosa.depthwise_conv2d %a, %w, %z, %z, %z
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<2x1x1x2xf32>, tensor<1x1x2x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x6xf32>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.transpose_conv2d': sizes that must be equal are 3 and 4
func.func @other_filters(%a: tensor<1x1x1x2xf32>, %w: tensor<3x1x1x2xf32>, %z: tensor<1xf32>) {
  %r = tosa.transpose_conv2d %a, %w, %z, %z, %z
      {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x1x2xf32>, tensor<3x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x4xf32>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.matmul': sizes that must be equal are 3 and 4
func.func @other_inner_size(%a: tensor<1x2x3xf32>, %w: tensor<1x4x5xf32>, %z: tensor<1xf32>) {
  %r = tosa.matmul %a, %w, %z, %z
      : (tensor<1x2x3xf32>, tensor<1x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x5xf32>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.max_pool2d': sizes that must be equal are 1 and 2
func.func @pool_gains_a_channel(%a: tensor<1x1x1x1xf32>) {
  %r = tosa.max_pool2d %a {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x2xf32>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.mul': sizes that must be equal are 4 and 5
func.func @product_grows(%a: tensor<4x1xi32>, %b: tensor<1x3xi32>, %s: tensor<1xi8>) {
  %r = tosa.mul %a, %b, %s
      : (tensor<4x1xi32>, tensor<1x3xi32>, tensor<1xi8>) -> tensor<5x3xi32>
  return
}

// -----

// CHECK: error: cannot convert 'tosa.reshape': the shape holds another number of elements
func.func @reshape_with_a_rest(%a: tensor<3xi16>) {
  %shape = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %a, %shape : (tensor<3xi16>, !tosa.shape<2>) -> tensor<?x2xi16>
  return
}
