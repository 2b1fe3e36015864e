// The rules of the TOSA to linalg conversion, by op family.
#pragma once

#include "lowerings/tosa_to_linalg/Numerics.h"
#include "lowerings/tosa_to_linalg/TosaBuilder.h"

namespace lockstep::tosa_to_linalg {

using TosaRule = Rule<TosaBuilder>;
using Rules = llvm::ArrayRef<TosaRule>;

Rules controlFlowRules();
Rules convolutionRules();
Rules dataRules();
Rules elementwiseRules();
Rules imageRules();
Rules layoutRules();
Rules poolingRules();
Rules reductionRules();

/// A sum has no meaning for a mix of integers and floats, which MLIR's verifier may let through.
template <mlir::LogicalResult (*lower)(TosaBuilder &)>
mlir::LogicalResult ofOneKind(TosaBuilder &b) {
  return mlir::failed(b.checkSameKind()) ? mlir::failure() : lower(b);
}

} // namespace lockstep::tosa_to_linalg
