// Values that leave for ops of other dialects go through casts.
// RUN: lockstep-opt --lockstep-arith-to-spirv %s | FileCheck %s
// RUN: lockstep check %s --lowering arith-to-spirv --impl lockstep

// CHECK-LABEL: @used_as_two_types(
// CHECK:     %[[WORD:.+]] = spirv.BitwiseXor
// CHECK-DAG: builtin.unrealized_conversion_cast %[[WORD]] : i32 to index
// CHECK-DAG: builtin.unrealized_conversion_cast %[[WORD]] : i32 to i16
func.func @used_as_two_types(%a: index, %b: index, %c: i1, %d: i16) -> (index, i16) {
  %wide = arith.xori %a, %b : index
  %narrow = arith.index_cast %wide : index to i16
  %0 = scf.if %c -> i16 {
    scf.yield %narrow : i16
  } else {
    scf.yield %d : i16
  }
  %1 = scf.if %c -> index {
    scf.yield %wide : index
  } else {
    scf.yield %a : index
  }
  return %1, %0 : index, i16
}
