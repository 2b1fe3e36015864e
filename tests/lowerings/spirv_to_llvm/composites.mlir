// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @unsigned_constant(
// CHECK: llvm.mlir.constant(-56 : i8)
spirv.func @unsigned_constant() -> ui8 "None" {
  %r = spirv.Constant 200 : ui8
  spirv.ReturnValue %r : ui8
}

// CHECK-LABEL: llvm.func @vector_constant(
// CHECK: llvm.mlir.constant(dense<[-1, 2]> : vector<2xi32>)
spirv.func @vector_constant() -> vector<2xsi32> "None" {
  %r = spirv.Constant dense<[-1, 2]> : vector<2xsi32>
  spirv.ReturnValue %r : vector<2xsi32>
}

// CHECK-LABEL: llvm.func @nested_array_constant(
// CHECK: llvm.mlir.constant(1.0
// CHECK: llvm.mlir.constant(2.0
// CHECK: llvm.mlir.constant(3.0
// CHECK: llvm.mlir.constant(4.0
// CHECK: llvm.return {{.+}} : !llvm.array<2 x array<2 x f32>>
spirv.func @nested_array_constant() -> !spirv.array<2 x !spirv.array<2 x f32>> "None" {
  %r = spirv.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32> : !spirv.array<2 x !spirv.array<2 x f32>>
  spirv.ReturnValue %r : !spirv.array<2 x !spirv.array<2 x f32>>
}

// CHECK-LABEL: llvm.func @listed_constant(
// CHECK: dense<1>
// CHECK: dense<[2, 3]>
// CHECK-COUNT-2: llvm.insertvalue
spirv.func @listed_constant() -> !spirv.array<2 x vector<2xi32>> "None" {
  %r = spirv.Constant [dense<1> : vector<2xi32>, dense<[2, 3]> : vector<2xi32>] : !spirv.array<2 x vector<2xi32>>
  spirv.ReturnValue %r : !spirv.array<2 x vector<2xi32>>
}

// CHECK-LABEL: llvm.func @undef(
// CHECK: %[[UNDEF:.+]] = llvm.mlir.undef
// CHECK: llvm.freeze %[[UNDEF]]
spirv.func @undef() -> i32 "None" {
  %r = spirv.Undef : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @construct_vector(
// CHECK-COUNT-2: llvm.extractelement %arg0
// CHECK: llvm.insertelement %arg1
spirv.func @construct_vector(%a: vector<2xf32>, %b: f32) -> vector<3xf32> "None" {
  %r = spirv.CompositeConstruct %a, %b : (vector<2xf32>, f32) -> vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @construct_struct(
// CHECK: llvm.insertvalue %arg0, %{{.+}}[0]
// CHECK: llvm.insertvalue %arg1, %{{.+}}[1]
spirv.func @construct_struct(%a: i1, %b: vector<2xf32>) -> !spirv.struct<(i1, vector<2xf32>)> "None" {
  %r = spirv.CompositeConstruct %a, %b : (i1, vector<2xf32>) -> !spirv.struct<(i1, vector<2xf32>)>
  spirv.ReturnValue %r : !spirv.struct<(i1, vector<2xf32>)>
}

// CHECK-LABEL: llvm.func @extract_lane(
// CHECK: llvm.extractvalue %arg0[1]
// CHECK: llvm.extractvalue %{{.+}}[0]
// CHECK: llvm.extractelement
spirv.func @extract_lane(%a: !spirv.struct<(i8, !spirv.array<2 x vector<2xi32>>)>) -> i32 "None" {
  %r = spirv.CompositeExtract %a[1 : i32, 0 : i32, 1 : i32] : !spirv.struct<(i8, !spirv.array<2 x vector<2xi32>>)>
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @insert_lane(
// CHECK: llvm.insertelement %arg1
// CHECK: llvm.insertvalue %{{.+}}[0]
// CHECK: llvm.insertvalue %{{.+}}, %arg0[1]
spirv.func @insert_lane(%a: !spirv.struct<(i8, !spirv.array<2 x vector<2xi32>>)>, %b: i32) -> !spirv.struct<(i8, !spirv.array<2 x vector<2xi32>>)> "None" {
  %r = spirv.CompositeInsert %b, %a[1 : i32, 0 : i32, 1 : i32] : i32 into !spirv.struct<(i8, !spirv.array<2 x vector<2xi32>>)>
  spirv.ReturnValue %r : !spirv.struct<(i8, !spirv.array<2 x vector<2xi32>>)>
}

// CHECK-LABEL: llvm.func @extract_dynamic(
// CHECK: llvm.extractelement %arg0[%arg1 : i8]
spirv.func @extract_dynamic(%a: vector<3xf32>, %b: i8) -> f32 "None" {
  %r = spirv.VectorExtractDynamic %a[%b] : vector<3xf32>, i8
  spirv.ReturnValue %r : f32
}

// CHECK-LABEL: llvm.func @insert_dynamic(
// CHECK: llvm.insertelement %arg1, %arg0[%arg2 : i32]
spirv.func @insert_dynamic(%a: vector<3xf32>, %b: f32, %c: i32) -> vector<3xf32> "None" {
  %r = spirv.VectorInsertDynamic %b, %a[%c] : vector<3xf32>, i32
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @shuffle(
// CHECK: llvm.shufflevector %arg0, %arg1 [3, 0, 2]
spirv.func @shuffle(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<3xf32> "None" {
  %r = spirv.VectorShuffle [3 : i32, 0 : i32, 2 : i32] %a, %b : vector<2xf32>, vector<2xf32> -> vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}

// CHECK-LABEL: llvm.func @shuffle_uneven(
// CHECK: %[[TWO:.+]] = llvm.mlir.constant(2 : i32)
// CHECK: llvm.extractelement %arg1[%[[TWO]]
// CHECK: llvm.mlir.zero : f32
// CHECK: llvm.extractelement %arg0
spirv.func @shuffle_uneven(%a: vector<2xf32>, %b: vector<3xf32>) -> vector<3xf32> "None" {
  %r = spirv.VectorShuffle [4 : i32, 0xffffffff : i32, 1 : i32] %a, %b : vector<2xf32>, vector<3xf32> -> vector<3xf32>
  spirv.ReturnValue %r : vector<3xf32>
}
