// The speed of the reference interpreter.
#pragma once

#include <cstdint>

namespace lockstep::bench {

/// Scalar integer ops in a CPU-second, on a function of `ops` ops that are drawn from `seed`.
double integerOpsPerSecond(unsigned ops, uint64_t seed);

} // namespace lockstep::bench
