// The ways in which a failing program can be made smaller.
#pragma once

#include "oracles/Program.h"

namespace lockstep {

/// Tries one change at `op`, in a copy of the program, and returns whether it applies. The result
/// need not be smaller, valid or still failing: the reducer checks all three.
using ReductionStep = bool (*)(Program &program, mlir::Operation *op);

/// The boldest first.
llvm::ArrayRef<ReductionStep> reductionSteps();

} // namespace lockstep
