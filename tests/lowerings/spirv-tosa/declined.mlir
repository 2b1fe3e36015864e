// RUN: lockstep-opt --lockstep-tosa-to-spirv --lockstep-spirv-to-tosa --split-input-file --verify-diagnostics %s

func.func @narrow_sum(%a: tensor<2xi8>) -> tensor<2xi8> {
  // expected-error @+1 {{'spirv.Tosa.Add' op operand #0 must be a !spirv.arm.tensor of i32/f16/bf16/f32}}
  %r = tosa.add %a, %a : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

func.func @true_i64(%a: tensor<2xi64>) -> tensor<2xi64> {
  // expected-error @+1 {{unsupported type tensor<2xi64>}}
  return %a : tensor<2xi64>
}

// -----

func.func @nibbles(%a: tensor<2xi4>) -> tensor<2xi4> {
  // expected-error @+1 {{only a weight may be i4}}
  %r = tosa.logical_left_shift %a, %a : (tensor<2xi4>, tensor<2xi4>) -> tensor<2xi4>
  return %r : tensor<2xi4>
}

// -----

func.func @open_size(%a: tensor<?x2xf32>) -> tensor<?xf32> {
  %shape = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{a size is negative or left open}}
  %r = tosa.reshape %a, %shape : (tensor<?x2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// expected-error @+1 {{cannot convert 'tosa.variable': the instruction set has no such op}}
tosa.variable @state : tensor<2xi8>

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @+1 {{its target needs SPIR-V 1.5, GraphARM, SPV_ARM_graph and SPV_ARM_tensors}}
  func.func @no_graphs(%a: tensor<2xf32>) -> tensor<2xf32> {
    return %a : tensor<2xf32>
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [GraphARM], [SPV_ARM_graph, SPV_ARM_tensors]>, #spirv.resource_limits<>>} {
  func.func @no_halves(%a: tensor<2xf32>) -> tensor<2xf16> {
    // expected-error @+1 {{the target lacks Float16}}
    %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xf16>
    return %r : tensor<2xf16>
  }
}

// -----

spirv.ARM.Graph @beyond_i48() -> !spirv.arm.tensor<1xi64> {
  // expected-error @+1 {{a value does not fit i48}}
  %r = spirv.Constant dense<140737488355328> : !spirv.arm.tensor<1xi64>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<1xi64>
}

// -----

spirv.ARM.Graph @outside_data() -> !spirv.arm.tensor<1xi8> {
  // expected-error @+1 {{its elements are not in the module}}
  %r = spirv.ARM.GraphConstant {graph_constant_id = 0 : i32} : !spirv.arm.tensor<1xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<1xi8>
}

// -----

!word = !spirv.arm.tensor<1xi32>
spirv.ARM.Graph @run_time_shape(%a: !word) -> !word {
  // expected-error @+1 {{a shape operand is not a constant}}
  %r = spirv.Tosa.Reshape %a, %a : !word, !word -> !word
  spirv.ARM.GraphOutputs %r : !word
}

// -----

func.func @returns_shape() -> !tosa.shape<1> {
  %shape = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{a graph returns only tensors}}
  return %shape : !tosa.shape<1>
}
