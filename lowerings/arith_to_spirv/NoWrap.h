// Decides when arith's overflow flags may become SPIR-V's no-wrap decorations.
//
// An overflow that breaks a flag gives poison, which a program may drop. One that breaks a
// decoration is undefined behaviour.
#pragma once

#include "mlir/IR/Operation.h"

namespace lockstep::arith_to_spirv {

/// Returns whether poison in the scalar result of `op` is sure to spoil all that a public function
/// gives back: it flows into every returned value, or it is unused and nothing is returned.
bool poisonSpoilsFunction(mlir::Operation *op);

/// Drops the overflow flags in the functions that ops below `root` call, because a caller may
/// select poison away.
void dropOverflowFlagsInCallees(mlir::Operation *root);

} // namespace lockstep::arith_to_spirv
