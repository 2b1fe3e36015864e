// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @bitwise_and(
// CHECK: llvm.and %arg0, %arg1
spirv.func @bitwise_and(%a: i32, %b: i32) -> i32 "None" {
  %r = spirv.BitwiseAnd %a, %b : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @bitwise_or(
// CHECK: llvm.or %arg0, %arg1
spirv.func @bitwise_or(%a: vector<2xi64>, %b: vector<2xi64>) -> vector<2xi64> "None" {
  %r = spirv.BitwiseOr %a, %b : vector<2xi64>
  spirv.ReturnValue %r : vector<2xi64>
}

// CHECK-LABEL: llvm.func @bitwise_xor(
// CHECK: llvm.xor %arg0, %arg1
spirv.func @bitwise_xor(%a: ui8, %b: ui8) -> ui8 "None" {
  %r = spirv.BitwiseXor %a, %b : ui8
  spirv.ReturnValue %r : ui8
}

// CHECK-LABEL: llvm.func @logical_and(
// CHECK: llvm.and %arg0, %arg1
spirv.func @logical_and(%a: i1, %b: i1) -> i1 "None" {
  %r = spirv.LogicalAnd %a, %b : i1
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @logical_or(
// CHECK: llvm.or %arg0, %arg1
spirv.func @logical_or(%a: vector<3xi1>, %b: vector<3xi1>) -> vector<3xi1> "None" {
  %r = spirv.LogicalOr %a, %b : vector<3xi1>
  spirv.ReturnValue %r : vector<3xi1>
}

// CHECK-LABEL: llvm.func @not(
// CHECK: %[[ONES:.+]] = llvm.mlir.constant(-1 : i16)
// CHECK: llvm.xor %arg0, %[[ONES]]
spirv.func @not(%a: ui16) -> ui16 "None" {
  %r = spirv.Not %a : ui16
  spirv.ReturnValue %r : ui16
}

// CHECK-LABEL: llvm.func @logical_not(
// CHECK: %[[TRUE:.+]] = llvm.mlir.constant(true)
// CHECK: llvm.xor %arg0, %[[TRUE]]
spirv.func @logical_not(%a: i1) -> i1 "None" {
  %r = spirv.LogicalNot %a : i1
  spirv.ReturnValue %r : i1
}

// CHECK-LABEL: llvm.func @bit_count(
// CHECK: llvm.intr.ctpop(%arg0)
spirv.func @bit_count(%a: i8) -> i8 "None" {
  %r = spirv.BitCount %a : i8
  spirv.ReturnValue %r : i8
}

// CHECK-LABEL: llvm.func @bit_reverse(
// CHECK: llvm.intr.bitreverse(%arg0)
spirv.func @bit_reverse(%a: vector<2xi32>) -> vector<2xi32> "None" {
  %r = spirv.BitReverse %a : vector<2xi32>
  spirv.ReturnValue %r : vector<2xi32>
}

// An amount is unsigned, whatever its type says.
// CHECK-LABEL: llvm.func @shift_left_logical(
// CHECK: %[[AMOUNT:.+]] = llvm.zext %arg1
// CHECK: llvm.shl %arg0, %[[AMOUNT]]
spirv.func @shift_left_logical(%a: i32, %b: si8) -> i32 "None" {
  %r = spirv.ShiftLeftLogical %a, %b : i32, si8
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @shift_right_logical(
// CHECK: %[[AMOUNT:.+]] = llvm.trunc %arg1
// CHECK: llvm.lshr %arg0, %[[AMOUNT]]
spirv.func @shift_right_logical(%a: si16, %b: i64) -> si16 "None" {
  %r = spirv.ShiftRightLogical %a, %b : si16, i64
  spirv.ReturnValue %r : si16
}

// CHECK-LABEL: llvm.func @shift_right_arithmetic(
// CHECK: %[[AMOUNT:.+]] = llvm.zext %arg1
// CHECK: llvm.ashr %arg0, %[[AMOUNT]]
spirv.func @shift_right_arithmetic(%a: vector<2xui64>, %b: vector<2xi32>) -> vector<2xui64> "None" {
  %r = spirv.ShiftRightArithmetic %a, %b : vector<2xui64>, vector<2xi32>
  spirv.ReturnValue %r : vector<2xui64>
}

// The insert is masked, and counts of 0 and 32 are defined.
// CHECK-LABEL: llvm.func @bit_field_insert(
// CHECK: %[[MERGED:.+]] = llvm.or
// CHECK: %[[FIELD:.+]] = llvm.and %[[MERGED]]
// CHECK: %[[WHOLE:.+]] = llvm.select %{{.+}}, %arg1, %[[FIELD]]
// CHECK: llvm.select %{{.+}}, %arg0, %[[WHOLE]]
spirv.func @bit_field_insert(%a: i32, %b: i32, %c: i32, %d: i32) -> i32 "None" {
  %r = spirv.BitFieldInsert %a, %b, %c, %d : i32, i32, i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @bit_field_sextract(
// CHECK: %[[COUNT:.+]] = llvm.trunc %arg2
// CHECK: %[[FIELD:.+]] = llvm.ashr
// CHECK: %[[EMPTY:.+]] = llvm.icmp "eq" %[[COUNT]]
// CHECK: llvm.select %[[EMPTY]], %{{.+}}, %[[FIELD]]
spirv.func @bit_field_sextract(%a: i8, %b: i32, %c: i16) -> i8 "None" {
  %r = spirv.BitFieldSExtract %a, %b, %c : i8, i32, i16
  spirv.ReturnValue %r : i8
}

// CHECK-LABEL: llvm.func @bit_field_uextract(
// CHECK: llvm.zext %arg1 : i8 to i16
// CHECK: %[[FIELD:.+]] = llvm.and
// CHECK: llvm.mlir.constant(dense<16>
// CHECK: %[[WHOLE:.+]] = llvm.select %{{.+}}, %arg0, %[[FIELD]]
// CHECK: llvm.select %{{.+}}, %{{.+}}, %[[WHOLE]]
spirv.func @bit_field_uextract(%a: vector<2xi16>, %b: i8, %c: i8) -> vector<2xi16> "None" {
  %r = spirv.BitFieldUExtract %a, %b, %c : vector<2xi16>, i8, i8
  spirv.ReturnValue %r : vector<2xi16>
}

// CHECK-LABEL: llvm.func @gl_find_ilsb(
// CHECK: "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}>
// CHECK: llvm.mlir.constant(-1 : i32)
// CHECK: llvm.select
spirv.func @gl_find_ilsb(%a: i32) -> i32 "None" {
  %r = spirv.GL.FindILsb %a : i32
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @gl_find_umsb(
// CHECK: dense<31>
// CHECK: "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}>
// CHECK: llvm.sub
spirv.func @gl_find_umsb(%a: vector<2xi32>) -> vector<2xi32> "None" {
  %r = spirv.GL.FindUMsb %a : vector<2xi32>
  spirv.ReturnValue %r : vector<2xi32>
}

// CHECK-LABEL: llvm.func @gl_find_smsb(
// CHECK: %[[SIGN:.+]] = llvm.ashr %arg0
// CHECK: %[[BITS:.+]] = llvm.xor %arg0, %[[SIGN]]
// CHECK: "llvm.intr.ctlz"(%[[BITS]])
spirv.func @gl_find_smsb(%a: i32) -> i32 "None" {
  %r = spirv.GL.FindSMsb %a : i32
  spirv.ReturnValue %r : i32
}
