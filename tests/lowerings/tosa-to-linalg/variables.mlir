// RUN: lockstep-opt --lockstep-tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: lockstep check %s

// CHECK: ml_program.global private mutable @initialized(dense<[1, 2]> : tensor<2xi8>)
tosa.variable @initialized = dense<[1, 2]> : tensor<2xi8>
// CHECK: ml_program.global private mutable @state(dense<0.0{{.*}}> : tensor<2xf32>)
tosa.variable @state : tensor<2xf32>

// CHECK-LABEL: @read(
// CHECK: ml_program.global_load @initialized
func.func @read() -> tensor<2xi8> {
  %r = tosa.variable_read @initialized : tensor<2xi8>
  return %r : tensor<2xi8>
}

// A value that was read outlives the next write.
// CHECK-LABEL: @overwrite(
// CHECK: %[[A:.*]] = linalg.copy ins(%arg0
// CHECK: ml_program.global_store @state = %[[A]]
// CHECK: %[[OLD:.*]] = ml_program.global_load @state
// CHECK: %[[COPY:.*]] = linalg.copy ins(%[[OLD]]
// CHECK: ml_program.global_store @state
// CHECK: return %[[COPY]]
func.func @overwrite(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  tosa.variable_write @state, %a : tensor<2xf32>
  %r = tosa.variable_read @state : tensor<2xf32>
  tosa.variable_write @state, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @write_constant(
// CHECK: linalg.copy ins(%cst
// CHECK: ml_program.global_store
func.func @write_constant() -> tensor<2xf32> {
  %a = "tosa.const"() <{values = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  tosa.variable_write @state, %a : tensor<2xf32>
  %r = tosa.variable_read @state : tensor<2xf32>
  return %r : tensor<2xf32>
}
