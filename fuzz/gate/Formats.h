// A gate's results for CI systems.
#pragma once

#include "fuzz/gate/Gate.h"

namespace lockstep {

/// A test suite for each lowering, and a test case for each remark. Known findings are skipped.
std::string toJUnit(const GateReport &report);

/// SARIF 2.1.0. A result points at its reproducer if it has one, and else at `knownPath`.
std::string toSarif(const GateReport &report, llvm::StringRef knownPath, llvm::StringRef version);

} // namespace lockstep
