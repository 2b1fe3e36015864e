// A campaign's history as the data that the report's templates show.
#pragma once

#include "fuzz/campaign/History.h"

namespace lockstep {

/// Whether a finding is one that the user already knows of.
using IsKnown = llvm::function_ref<bool(const Result &)>;

/// What `page.html` and `summary.md` both refer to. `results` are those of `history`.
llvm::json::Object overviewOf(const History &history, llvm::ArrayRef<Result> results,
                              IsKnown isKnown);

/// For each lowering, tables of ops by types.
llvm::json::Array coverageMapOf(const Coverage &coverage, llvm::ArrayRef<Result> results);

/// Findings and throughput over the time in which at least one run was going.
llvm::json::Array chartsOf(const History &history);

/// Such as `45 s`, `12 min` or `3.5 h`.
std::string durationOf(double seconds);

} // namespace lockstep
