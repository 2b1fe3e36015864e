// RUN: lockstep-opt %s --lockstep-arith-to-spirv
// Device: SwiftShader (Subzero).
// For 3 trips the right result is 3. The device gives 0: it takes a value that starts as a constant
// and passes through UMin to stay that constant. A loop whose counter does so never ends.
func.func @f(%trips: i32 {lockstep.input = 3 : i32}) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 100 : i32
  %r = scf.for %i = %zero to %trips step %one iter_args(%count = %zero) -> i32 : i32 {
    %next = arith.addi %count, %one : i32
    %capped = arith.minui %next, %limit : i32
    scf.yield %capped : i32
  }
  return %r : i32
}
