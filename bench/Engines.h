// The random engine against libFuzzer.
#pragma once

#include <cstdint>

namespace lockstep::bench {

/// Runs a campaign on upstream's passes with each engine, and prints what each covered and when it
/// met each finding.
void compareEngines(unsigned seconds, uint64_t seed);

} // namespace lockstep::bench
