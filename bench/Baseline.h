// What testing costs without Lockstep, and what the passes themselves cost.
#pragma once

#include "fuzz/Sequence.h"

namespace lockstep::bench {

/// The mean CPU seconds of one `mlir-opt` and one `mlir-runner` process on one input, over the
/// first `count` programs of `sequence` that get through both.
double timeBaseline(const Sequence &sequence, unsigned count);

/// The mean CPU seconds of upstream's lowering and of ours, in one process, over the first `count`
/// programs of `sequence` that both compile.
std::pair<double, double> timePasses(const Sequence &sequence, unsigned count);

} // namespace lockstep::bench
