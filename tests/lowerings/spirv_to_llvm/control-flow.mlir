// RUN: lockstep-opt --lockstep-spirv-to-llvm %s | FileCheck %s
// RUN: lockstep check %s

// CHECK-LABEL: llvm.func @branches(
// CHECK: llvm.cond_br %arg0 weights([3, 1]), ^[[JOIN:.+]](%arg1 : i32), ^[[OTHER:.+]](%arg2 : i32)
// CHECK: ^[[OTHER]](%[[Y:.+]]: i32):
// CHECK: llvm.br ^[[JOIN]](%[[Y]] : i32)
spirv.func @branches(%c: i1, %x: si32, %y: si32) -> si32 "None" {
  spirv.BranchConditional %c [3, 1], ^join(%x : si32), ^other(%y : si32)
^other(%o: si32):
  spirv.Branch ^join(%o : si32)
^join(%r: si32):
  spirv.ReturnValue %r : si32
}

// CHECK-LABEL: llvm.func @switch(
// CHECK: llvm.switch %arg0 : i32, ^[[JOIN:.+]](%arg0 : i32) [
// CHECK-NEXT: 1: ^[[JOIN]](%arg1 : i32),
// CHECK-NEXT: 2: ^[[NEVER:bb[0-9]+]]
// CHECK: ^[[NEVER]]:
// CHECK-NEXT: llvm.unreachable
spirv.func @switch(%selector: i32, %x: i32) -> i32 "None" {
  spirv.Switch %selector : i32, [
    default: ^join(%selector : i32),
    1: ^join(%x : i32),
    2: ^never
  ]
^never:
  spirv.Unreachable
^join(%r: i32):
  spirv.ReturnValue %r : i32
}

// CHECK-LABEL: llvm.func @nested_selections(
// CHECK: llvm.cond_br %arg0, ^{{.+}}, ^[[OUTER:.+]](%arg2 : i8)
// CHECK: llvm.cond_br %arg1, ^[[INNER:.+]](%arg2 : i8), ^[[INNER]](%arg3 : i8)
// CHECK: ^[[INNER]](%[[CHOSEN:.+]]: i8):
// CHECK: llvm.br ^[[OUTER]](%[[CHOSEN]] : i8)
// CHECK: ^[[OUTER]](%[[RESULT:.+]]: i8):
// CHECK: llvm.return %[[RESULT]]
spirv.func @nested_selections(%c: i1, %d: i1, %x: ui8, %y: ui8) -> ui8 "None" {
  %r = spirv.mlir.selection -> ui8 {
    spirv.BranchConditional %c, ^then, ^outer(%x : ui8)
  ^then:
    %chosen = spirv.mlir.selection -> ui8 {
      spirv.BranchConditional %d, ^inner(%x : ui8), ^inner(%y : ui8)
    ^inner(%i: ui8):
      spirv.mlir.merge %i : ui8
    }
    spirv.Branch ^outer(%chosen : ui8)
  ^outer(%o: ui8):
    spirv.mlir.merge %o : ui8
  }
  spirv.ReturnValue %r : ui8
}

// The merge block and what follows it are unreachable, and are converted all the same.
// CHECK-LABEL: llvm.func @both_sides_return(
// CHECK: llvm.return %arg1
// CHECK: llvm.return %arg2
// CHECK: llvm.add %arg1, %arg2
// CHECK: llvm.return %arg1
spirv.func @both_sides_return(%c: i1, %x: i32, %y: i32) -> i32 "None" {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^then, ^else
  ^then:
    spirv.ReturnValue %x : i32
  ^else:
    spirv.ReturnValue %y : i32
  ^dead:
    %sum = spirv.IAdd %x, %y : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.ReturnValue %x : i32
}

// CHECK-LABEL: llvm.func @loop(
// CHECK: llvm.br ^[[HEADER:.+]](%{{.+}}, %arg0 : i32, i32)
// CHECK: ^[[HEADER]](%[[I:.+]]: i32, %[[X:.+]]: i32):
// CHECK: llvm.cond_br %{{.+}}, ^{{.+}}, ^[[MERGE:.+]](%[[X]] : i32)
// CHECK: llvm.br ^[[HEADER]](
// CHECK: ^[[MERGE]](%[[RESULT:.+]]: i32):
// CHECK: llvm.return %[[RESULT]]
spirv.func @loop(%start: si32) -> si32 "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %trips = spirv.Constant 3 : i32
  %r = spirv.mlir.loop -> si32 {
    spirv.Branch ^header(%zero, %start : i32, si32)
  ^header(%i: i32, %x: si32):
    %more = spirv.SLessThan %i, %trips : i32
    spirv.BranchConditional %more, ^continue, ^merge(%x : si32)
  ^continue:
    %square = spirv.IMul %x, %x : si32
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next, %square : i32, si32)
  ^merge(%last: si32):
    spirv.mlir.merge %last : si32
  }
  spirv.ReturnValue %r : si32
}

// CHECK-LABEL: llvm.func @empty_selection(
// CHECK-NEXT: llvm.return %arg0
spirv.func @empty_selection(%x: i32) -> i32 "None" {
  spirv.mlir.selection {
  }
  spirv.ReturnValue %x : i32
}

// Ops of other dialects stay, and casts bridge to them.
// CHECK-LABEL: func.func @inside_func(
// CHECK: %[[X:.+]] = builtin.unrealized_conversion_cast %arg1 : si32 to i32
// CHECK: scf.if
// CHECK: %[[SQUARE:.+]] = llvm.mul %[[X]], %[[X]]
// CHECK: builtin.unrealized_conversion_cast %[[SQUARE]] : i32 to si32
func.func @inside_func(%c: i1, %x: si32) -> si32 {
  %r = scf.if %c -> si32 {
    %square = spirv.IMul %x, %x : si32
    scf.yield %square : si32
  } else {
    scf.yield %x : si32
  }
  return %r : si32
}
