// What testing costs without Lockstep, and what the passes themselves cost.
#pragma once

#include "fuzz/Sequence.h"

namespace lockstep::bench {

constexpr unsigned programsPerLaunch = 100;

/// The mean CPU seconds that `mlir-opt` and `mlir-runner` take for a program on one input.
struct Baseline {
  /// With a launch of each for every program.
  double alone;
  /// With `programsPerLaunch` programs in a module.
  double together;
};

/// Over the first `count` programs of `sequence` that get through both. Those that share the most
/// common pipeline fill the module in turn.
Baseline timeBaseline(const Sequence &sequence, unsigned count);

/// The mean CPU seconds of upstream's lowering and of ours, in one process, over the first `count`
/// programs of `sequence` that both compile.
std::pair<double, double> timePasses(const Sequence &sequence, unsigned count);

} // namespace lockstep::bench
