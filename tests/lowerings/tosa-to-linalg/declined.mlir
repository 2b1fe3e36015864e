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
