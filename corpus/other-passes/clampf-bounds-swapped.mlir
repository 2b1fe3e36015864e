// RUN: mlir-opt %s --math-expand-ops
// Fault: the expansion takes the minimum with the lower bound and the maximum with the upper.
// Input: %x = 0.5, %low = 0.0, %high = 1.0
// Right: 0.5
// MLIR 22.1.8: 1.0
func.func @f(%x: f32 {lockstep.input = 0.5 : f32}, %low: f32 {lockstep.input = 0.0 : f32},
             %high: f32 {lockstep.input = 1.0 : f32}) -> f32 {
  %r = math.clampf %x to [%low, %high] : f32
  return %r : f32
}
