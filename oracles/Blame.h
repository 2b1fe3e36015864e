// Finds the pass that broke a program.
#pragma once

#include "oracles/Execution.h"
#include "oracles/Lowering.h"

namespace lockstep {

/// Runs `pipeline` on `program` pass by pass, and names the first after which the interpreted IR
/// departs from `expectation`. Gives nothing if it never does.
std::optional<std::string> firstWrongPass(Lowerer &lowerer, const Program &program,
                                          llvm::StringRef pipeline, const Expectation &expectation,
                                          bool isVulkanCode);

} // namespace lockstep
