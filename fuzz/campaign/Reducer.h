// Makes a failing program small.
#pragma once

#include "fuzz/RemoteJudge.h"

namespace lockstep {

struct Failure {
  Program program;
  std::string pipeline;
  Outcome outcome;
};

/// Removes ops, flags, vectors and passes for as long as the verdict and the blame stay the same.
/// The result carries its failing input. Stops early, with the best so far, if `isCancelled`.
Failure reduce(Failure failure, RemoteJudge &judge, llvm::function_ref<bool()> isCancelled);

/// Judges the failure anew, in a fresh worker and on all of `backends`.
Outcome replay(const Failure &failure, RemoteJudge &judge, const Backends &backends);

} // namespace lockstep
