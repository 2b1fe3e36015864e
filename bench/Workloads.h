// Inputs of any size for the commands. Each is written to a scratch path, which is returned.
#pragma once

#include "fuzz/Choices.h"

#include <string>

namespace lockstep::bench {

/// A lit test of `convert-arith-to-spirv` with `count` functions of five ops.
std::string writeFunctions(Choices &choices, size_t count);

/// One function, in which each op needs the one before it.
std::string writeChain(Choices &choices, size_t ops);

/// One function that returns nothing, whose ops take only its arguments, as in most lit tests.
std::string writeIndependentOps(Choices &choices, size_t ops);

/// A chain with one op in it that MLIR 22 lowers wrongly.
std::string writeFailingChain(Choices &choices, size_t ops);

/// A `.npy` file of `float32` values.
std::string writeArray(Choices &choices, size_t elements);

/// A campaign folder, whose findings are copies of those of a short campaign.
std::string writeCampaign(Choices &choices, size_t findings);

} // namespace lockstep::bench
