// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @initializer(
// CHECK: %[[SLOT:.+]] = llvm.alloca %{{.+}} x i32
// CHECK: %[[SEVEN:.+]] = llvm.mlir.constant(7 : i32)
// CHECK: llvm.store %[[SEVEN]], %[[SLOT]]
// CHECK: llvm.load volatile %[[SLOT]]
spirv.func @initializer() -> si32 "None" {
  %seven = spirv.Constant 7 : si32
  %slot = spirv.Variable init(%seven) : !spirv.ptr<si32, Function>
  %r = spirv.Load "Function" %slot ["Volatile"] : si32
  spirv.ReturnValue %r : si32
}

// CHECK-LABEL: llvm.func @copy(
// CHECK: llvm.store %arg0, %[[FROM:.+]] {alignment = 4 : i64}
// CHECK: %[[VALUE:.+]] = llvm.load %[[FROM]]
// CHECK: llvm.store %[[VALUE]], %[[TO:.+]] : f32
// CHECK: llvm.load %[[TO]]
spirv.func @copy(%x: f32) -> f32 "None" {
  %from = spirv.Variable : !spirv.ptr<f32, Function>
  %to = spirv.Variable : !spirv.ptr<f32, Function>
  spirv.Store "Function" %from, %x ["Aligned", 4] : f32
  spirv.CopyMemory "Function" %to, "Function" %from : f32
  %r = spirv.Load "Function" %to : f32
  spirv.ReturnValue %r : f32
}

// Each bool has a byte, and so an address, of its own.
// CHECK-LABEL: llvm.func @bool_lane(
// CHECK: %[[SLOT:.+]] = llvm.alloca %{{.+}} x vector<4xi8>
// CHECK: llvm.zext %arg0 : vector<4xi1> to vector<4xi8>
// CHECK: %[[LANE:.+]] = llvm.getelementptr %[[SLOT]][0, %{{.+}}]
// CHECK: %[[BYTE:.+]] = llvm.load %[[LANE]] : !llvm.ptr -> i8
// CHECK: llvm.trunc %[[BYTE]] : i8 to i1
spirv.func @bool_lane(%v: vector<4xi1>) -> i1 "None" {
  %two = spirv.Constant 2 : i32
  %slot = spirv.Variable : !spirv.ptr<vector<4xi1>, Function>
  spirv.Store "Function" %slot, %v : vector<4xi1>
  %lane = spirv.AccessChain %slot[%two]
      : !spirv.ptr<vector<4xi1>, Function>, i32 -> !spirv.ptr<i1, Function>
  %r = spirv.Load "Function" %lane : i1
  spirv.ReturnValue %r : i1
}

!record = !spirv.struct<(i1, !spirv.array<2 x i16>)>

// CHECK-LABEL: llvm.func @member_element(
// CHECK: %[[SLOT:.+]] = llvm.alloca %{{.+}} x !llvm.struct<(i8, array<2 x i16>)>
// CHECK: %[[INDEX:.+]] = llvm.zext %{{.+}} : i8 to i32
// CHECK: llvm.getelementptr %[[SLOT]][0, 1, %[[INDEX]]]
spirv.func @member_element(%record: !record, %i: i8, %x: i16) -> !record "None" {
  %member = spirv.Constant 1 : i64
  %one = spirv.Constant 1 : i8
  %index = spirv.BitwiseAnd %i, %one : i8
  %slot = spirv.Variable : !spirv.ptr<!record, Function>
  spirv.Store "Function" %slot, %record : !record
  %element = spirv.AccessChain %slot[%member, %index]
      : !spirv.ptr<!record, Function>, i64, i8 -> !spirv.ptr<i16, Function>
  spirv.Store "Function" %element, %x : i16
  %r = spirv.Load "Function" %slot : !record
  spirv.ReturnValue %r : !record
}

// A variable outside the entry block is allocated there, and initialized where it stands.
// CHECK-LABEL: llvm.func @hoisted(
// CHECK: %[[SLOT:.+]] = llvm.alloca
// CHECK: llvm.br
// CHECK: llvm.store %{{.+}}, %[[SLOT]]
spirv.func @hoisted() -> i32 "None" {
  spirv.Branch ^next
^next:
  %one = spirv.Constant 1 : i32
  %slot = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
  %r = spirv.Load "Function" %slot : i32
  spirv.ReturnValue %r : i32
}
