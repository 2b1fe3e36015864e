// At -O0 the CPU backend splits accesses to aggregates, and makes stack slots part of the frame. The
// pipeline leaves the programs as they are, so any finding is a fault of that.
// RUN: lockstep check %s --pass-pipeline symbol-dce --backend cpu --jobs 1 | FileCheck %s
// CHECK: 4 functions: 4 ok

// Members lie at their offsets, padding or none, whichever way they are reached.
llvm.func @members(%a: i8, %b: i64, %c: f32) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)> : (i32) -> !llvm.ptr
  %0 = llvm.mlir.zero : !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)>
  %1 = llvm.insertvalue %a, %0[0] : !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)>
  %2 = llvm.insertvalue %b, %1[1, 1] : !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)>
  %3 = llvm.insertvalue %c, %2[2, 1] : !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)>
  llvm.store %3, %slot : !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)>, !llvm.ptr
  %at = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, array<2 x i64>, struct<packed (i8, f32)>)>
  %pair = llvm.load %at : !llvm.ptr -> !llvm.array<2 x i64>
  %low = llvm.extractvalue %pair[0] : !llvm.array<2 x i64>
  %high = llvm.extractvalue %pair[1] : !llvm.array<2 x i64>
  %r = llvm.sub %high, %low : i64
  llvm.return %r : i64
}

// Each trip has a slot of its own, and reads the last trip's.
func.func @slot_outlives_its_trip(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = memref.alloca() : memref<i32>
  memref.store %x, %first[] : memref<i32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%last = %first, %sum = %x) -> (memref<i32>, i32) {
    %own = memref.alloca() : memref<i32>
    %trip = arith.index_cast %i : index to i32
    memref.store %trip, %own[] : memref<i32>
    %before = memref.load %last[] : memref<i32>
    %next = arith.addi %sum, %before : i32
    scf.yield %own, %next : memref<i32>, i32
  }
  return %r#1 : i32
}

// A size that is read at a variable position goes through a slot, in a loop here.
func.func @sizes(%t: tensor<?x?xi32> {lockstep.shape = array<i64: 2, 5>}) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%product = %c1) -> index {
    %size = tensor.dim %t, %i : tensor<?x?xi32>
    %next = arith.muli %product, %size : index
    scf.yield %next : index
  }
  return %r : index
}

func.func @to_narrow_integers(%a: f32, %b: f64) -> (i8, i16) {
  %0 = arith.fptosi %a : f32 to i8
  %1 = arith.fptosi %b : f64 to i16
  return %0, %1 : i8, i16
}
