// `lockstep reduce` against `mlir-reduce`, on the same failures.
#pragma once

#include <cstdint>

namespace lockstep::bench {

/// Prints a table. The failures are the first that each of MLIR's lowerings has on generated
/// programs.
void timeReductions(uint64_t seed, unsigned failures);

} // namespace lockstep::bench
