// Replaces a scalar loop by a vector loop.
#pragma once

#include "lowerings/sparse_vectorize/Plan.h"
#include "lowerings/sparse_vectorize/SparseVectorize.h"

namespace lockstep::sparse_vectorize {

/// Replaces `plan.loop` by one that does a vector of trips at a time, the last under a mask.
void widen(const Plan &plan, const SparseVectorizeOptions &options, mlir::RewriterBase &rewriter);

} // namespace lockstep::sparse_vectorize
