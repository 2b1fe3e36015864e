// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @dot(
// CHECK: llvm.fmul %arg0, %arg1
// CHECK-COUNT-2: llvm.fadd
spirv.func @dot(%a: vector<3xf32>, %b: vector<3xf32>) -> f32 "None" {
  %r = spirv.Dot %a, %b : vector<3xf32> -> f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @sdot(
// CHECK: llvm.sext %arg0
// CHECK: llvm.sext %arg1
// CHECK: llvm.mul
// CHECK: llvm.add
spirv.func @sdot(%a: vector<2xi8>, %b: vector<2xi8>) -> i32 "None" {
  %r = spirv.SDot %a, %b : vector<2xi8> -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @sdot_acc_sat_packed(
// CHECK: llvm.bitcast %arg0 : i32 to vector<4xi8>
// CHECK-NEXT: llvm.sext
// CHECK: llvm.bitcast %arg1
// CHECK-NEXT: llvm.sext
// CHECK: llvm.intr.sadd.sat(%{{.+}}, %arg2)
spirv.func @sdot_acc_sat_packed(%a: i32, %b: i32, %c: i32) -> i32 "None" {
  %r = spirv.SDotAccSat %a, %b, %c, <PackedVectorFormat4x8Bit> : i32 -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @udot(
// CHECK: llvm.zext %arg0
// CHECK: llvm.zext %arg1
// CHECK: llvm.mul
// CHECK: llvm.add
spirv.func @udot(%a: vector<2xi8>, %b: vector<2xi8>) -> i32 "None" {
  %r = spirv.UDot %a, %b : vector<2xi8> -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @udot_acc_sat_packed(
// CHECK: llvm.bitcast %arg0 : i32 to vector<4xi8>
// CHECK-NEXT: llvm.zext
// CHECK: llvm.bitcast %arg1
// CHECK-NEXT: llvm.zext
// CHECK: llvm.intr.uadd.sat(%{{.+}}, %arg2)
spirv.func @udot_acc_sat_packed(%a: i32, %b: i32, %c: i32) -> i32 "None" {
  %r = spirv.UDotAccSat %a, %b, %c, <PackedVectorFormat4x8Bit> : i32 -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @sudot(
// CHECK: llvm.sext %arg0
// CHECK: llvm.zext %arg1
// CHECK: llvm.mul
// CHECK: llvm.add
spirv.func @sudot(%a: vector<2xi8>, %b: vector<2xi8>) -> i32 "None" {
  %r = spirv.SUDot %a, %b : vector<2xi8> -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @sudot_acc_sat_packed(
// CHECK: llvm.bitcast %arg0 : i32 to vector<4xi8>
// CHECK-NEXT: llvm.sext
// CHECK: llvm.bitcast %arg1
// CHECK-NEXT: llvm.zext
// CHECK: llvm.intr.sadd.sat(%{{.+}}, %arg2)
spirv.func @sudot_acc_sat_packed(%a: i32, %b: i32, %c: i32) -> i32 "None" {
  %r = spirv.SUDotAccSat %a, %b, %c, <PackedVectorFormat4x8Bit> : i32 -> i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @vector_times_scalar(
// CHECK-COUNT-2: llvm.insertelement %arg1
// CHECK: llvm.fmul %arg0
spirv.func @vector_times_scalar(%a: vector<2xf32>, %b: f32) -> vector<2xf32> "None" {
  %r = spirv.VectorTimesScalar %a, %b : (vector<2xf32>, f32) -> vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// CHECK-LABEL: llvm.func @matrix_times_scalar(
// CHECK-SAME: !llvm.array<2 x vector<3xf32>>
// CHECK-COUNT-2: llvm.fmul
spirv.func @matrix_times_scalar(%a: !spirv.matrix<2 x vector<3xf32>>, %b: f32) -> !spirv.matrix<2 x vector<3xf32>> "None" {
  %r = spirv.MatrixTimesScalar %a, %b : !spirv.matrix<2 x vector<3xf32>>, f32
  spirv.ReturnValue %r : !spirv.matrix<2 x vector<3xf32>>
}

// CHECK-LABEL: llvm.func @matrix_times_vector(
// CHECK-COUNT-2: llvm.fmul {{.+}} : vector<3xf32>
// CHECK: llvm.fadd {{.+}} : vector<3xf32>
spirv.func @matrix_times_vector(%a: !spirv.matrix<2 x vector<3xf32>>, %b: vector<2xf32>) -> vector<3xf32> "None" {
  %r = spirv.MatrixTimesVector %a, %b : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @vector_times_matrix(
// CHECK-COUNT-2: llvm.fmul %arg0
// CHECK: llvm.return {{.+}} : vector<2xf32>
spirv.func @vector_times_matrix(%a: vector<3xf32>, %b: !spirv.matrix<2 x vector<3xf32>>) -> vector<2xf32> "None" {
  %r = spirv.VectorTimesMatrix %a, %b : vector<3xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// CHECK-LABEL: llvm.func @matrix_times_matrix(
// CHECK-COUNT-6: llvm.fmul
// CHECK-COUNT-3: llvm.insertvalue
spirv.func @matrix_times_matrix(%a: !spirv.matrix<2 x vector<3xf32>>, %b: !spirv.matrix<3 x vector<2xf32>>) -> !spirv.matrix<3 x vector<3xf32>> "None" {
  %r = spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<3 x vector<3xf32>>
  spirv.ReturnValue %r : !spirv.matrix<3 x vector<3xf32>>
}

// CHECK-LABEL: llvm.func @transpose(
// CHECK-COUNT-6: llvm.extractelement
// CHECK: llvm.return {{.+}} : !llvm.array<3 x vector<2xf32>>
spirv.func @transpose(%a: !spirv.matrix<2 x vector<3xf32>>) -> !spirv.matrix<3 x vector<2xf32>> "None" {
  %r = spirv.Transpose %a : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  spirv.ReturnValue %r : !spirv.matrix<3 x vector<2xf32>>
}

// CHECK-LABEL: llvm.func @gl_length(
// CHECK: llvm.fmul %arg0, %arg0
// CHECK: llvm.intr.sqrt
spirv.func @gl_length(%a: vector<2xf32>) -> f32 "None" {
  %r = spirv.GL.Length %a : vector<2xf32> -> f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_distance(
// CHECK: %[[D:.+]] = llvm.fsub %arg0, %arg1
// CHECK: llvm.fmul %[[D]], %[[D]]
// CHECK: llvm.intr.sqrt
spirv.func @gl_distance(%a: f32, %b: f32) -> f32 "None" {
  %r = spirv.GL.Distance %a, %b : f32, f32 -> f32
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @gl_normalize(
// CHECK: llvm.intr.sqrt
// CHECK: llvm.fdiv %arg0
spirv.func @gl_normalize(%a: vector<3xf32>) -> vector<3xf32> "None" {
  %r = spirv.GL.Normalize %a : vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @gl_cross(
// CHECK-COUNT-3: llvm.fsub
spirv.func @gl_cross(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> "None" {
  %r = spirv.GL.Cross %a, %b : vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @gl_reflect(
// CHECK: llvm.fmul %arg1, %arg0
// CHECK: %[[SCALED:.+]] = llvm.fmul %arg1
// CHECK: llvm.fsub %arg0, %[[SCALED]]
spirv.func @gl_reflect(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> "None" {
  %r = spirv.GL.Reflect %a, %b : vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}
