// `lockstep conform` tries the element types and ranks. These are the other relations.
// RUN: lockstep-opt --split-input-file --verify-diagnostics %s

func.func @outside(%a: !spirv.arm.tensor<2xi32>) {
  // expected-error @+1 {{expects parent op 'spirv.ARM.Graph'}}
  %r = spirv.Tosa.Clz %a : !spirv.arm.tensor<2xi32> -> !spirv.arm.tensor<2xi32>
  return
}

// -----

spirv.ARM.Graph @broadcast(%a: !spirv.arm.tensor<2x3xi32>, %b: !spirv.arm.tensor<2x2xi32>) -> !spirv.arm.tensor<2x3xi32> {
  // expected-error @+1 {{broadcast to the result}}
  %r = spirv.Tosa.Add %a, %b : !spirv.arm.tensor<2x3xi32>, !spirv.arm.tensor<2x2xi32> -> !spirv.arm.tensor<2x3xi32>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2x3xi32>
}

// -----

spirv.ARM.Graph @grown(%a: !spirv.arm.tensor<1x3xi32>, %b: !spirv.arm.tensor<1x3xi32>) -> !spirv.arm.tensor<2x3xi32> {
  // expected-error @+1 {{broadcast to the result}}
  %r = spirv.Tosa.Add %a, %b : !spirv.arm.tensor<1x3xi32>, !spirv.arm.tensor<1x3xi32> -> !spirv.arm.tensor<2x3xi32>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2x3xi32>
}

// -----

spirv.ARM.Graph @axis(%a: !spirv.arm.tensor<2x3xi32>) -> !spirv.arm.tensor<2x3xi32> {
  // expected-error @+1 {{the axis is one of input's}}
  %r = spirv.Tosa.ReduceSum axis = 2, %a : !spirv.arm.tensor<2x3xi32> -> !spirv.arm.tensor<2x3xi32>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2x3xi32>
}

// -----

spirv.ARM.Graph @unreduced(%a: !spirv.arm.tensor<2x3xi32>) -> !spirv.arm.tensor<2x3xi32> {
  // expected-error @+1 {{size 1 on the axis}}
  %r = spirv.Tosa.ReduceSum axis = 1, %a : !spirv.arm.tensor<2x3xi32> -> !spirv.arm.tensor<2x3xi32>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2x3xi32>
}

// -----

spirv.ARM.Graph @inner(%a: !spirv.arm.tensor<1x2x3xf32>, %b: !spirv.arm.tensor<1x4x5xf32>, %c: !spirv.arm.tensor<1xf32>, %d: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<1x2x5xf32> {
  // expected-error @+1 {{the sizes are NHC NCW _ _ NHW}}
  %r = spirv.Tosa.MatMul %a, %b, %c, %d : !spirv.arm.tensor<1x2x3xf32>, !spirv.arm.tensor<1x4x5xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<1x2x5xf32>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<1x2x5xf32>
}

// -----

spirv.ARM.Graph @join(%a: !spirv.arm.tensor<2x3xi8>, %b: !spirv.arm.tensor<2x3xi8>) -> !spirv.arm.tensor<5x3xi8> {
  // expected-error @+1 {{join to its shape}}
  %r = spirv.Tosa.Concat axis = 0, %a, %b : !spirv.arm.tensor<2x3xi8>, !spirv.arm.tensor<2x3xi8> -> !spirv.arm.tensor<5x3xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<5x3xi8>
}

// -----

spirv.ARM.Graph @order(%a: !spirv.arm.tensor<2x2xi8>) -> !spirv.arm.tensor<2x2xi8> {
  // expected-error @+1 {{perms is a permutation}}
  %r = spirv.Tosa.Transpose perms = [1, 1], %a : !spirv.arm.tensor<2x2xi8> -> !spirv.arm.tensor<2x2xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2x2xi8>
}

// -----

spirv.ARM.Graph @count(%a: !spirv.arm.tensor<2x3xi8>, %b: !spirv.arm.tensor<1xi32>) -> !spirv.arm.tensor<5xi8> {
  // expected-error @+1 {{the same number of elements}}
  %r = spirv.Tosa.Reshape %a, %b : !spirv.arm.tensor<2x3xi8>, !spirv.arm.tensor<1xi32> -> !spirv.arm.tensor<5xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<5xi8>
}

// -----

spirv.ARM.Graph @padding(%a: !spirv.arm.tensor<2x3xi8>, %b: !spirv.arm.tensor<2xi32>, %c: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<2x3xi8> {
  // expected-error @+1 {{padding has 2 for each axis of input1}}
  %r = spirv.Tosa.Pad %a, %b, %c : !spirv.arm.tensor<2x3xi8>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xi8> -> !spirv.arm.tensor<2x3xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2x3xi8>
}

// -----

spirv.ARM.Graph @table(%a: !spirv.arm.tensor<2xi16>, %b: !spirv.arm.tensor<256xi16>) -> !spirv.arm.tensor<2xi32> {
  // expected-error @+1 {{256 entries of i8 or 513 of i16}}
  %r = spirv.Tosa.Table %a, %b : !spirv.arm.tensor<2xi16>, !spirv.arm.tensor<256xi16> -> !spirv.arm.tensor<2xi32>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2xi32>
}

// -----

spirv.ARM.Graph @crossed(%a: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
  // expected-error @+1 {{are in order}}
  %r = spirv.Tosa.Clamp min_val = 1 : i8, max_val = -1 : i8, nan_mode = <Ignore>, %a : !spirv.arm.tensor<2xi8> -> !spirv.arm.tensor<2xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2xi8>
}

// -----

spirv.ARM.Graph @bounds(%a: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
  // expected-error @+1 {{the input's element type}}
  %r = spirv.Tosa.Clamp min_val = 0 : i16, max_val = 1 : i16, nan_mode = <Ignore>, %a : !spirv.arm.tensor<2xi8> -> !spirv.arm.tensor<2xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<2xi8>
}

// -----

spirv.ARM.Graph @stride(%a: !spirv.arm.tensor<1x2x2x1xi8>) -> !spirv.arm.tensor<1x2x2x1xi8> {
  // expected-error @+1 {{attribute 'stride' failed}}
  %r = spirv.Tosa.MaxPool2D kernel = [1, 1], stride = [0, 1], pad = [0, 0, 0, 0], nan_mode = <Ignore>, %a : !spirv.arm.tensor<1x2x2x1xi8> -> !spirv.arm.tensor<1x2x2x1xi8>
  spirv.ARM.GraphOutputs %r : !spirv.arm.tensor<1x2x2x1xi8>
}
