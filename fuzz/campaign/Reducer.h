// Makes a failing program small.
#pragma once

#include "fuzz/RemoteJudge.h"

namespace lockstep {

struct Failure {
  Program program;
  std::string pipeline;
  Outcome outcome;
};

/// A verifier's message without the names, types and numbers in it.
std::string gistOf(llvm::StringRef message);

/// Removes ops, flags, vectors and passes for as long as the verdict and the blame stay the same.
/// The result carries its failing input. Stops early, with the best so far, if `isCancelled`.
Failure reduce(Failure failure, RemoteJudge &judge, llvm::function_ref<bool()> isCancelled);

/// Judges the failure anew, on all of `backends`; in a fresh worker, if a backend is to blame.
Outcome replay(const Failure &failure, RemoteJudge &judge, const Backends &backends);

} // namespace lockstep
