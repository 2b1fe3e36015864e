// Tells root causes apart.
#pragma once

#include "oracles/Program.h"

namespace lockstep {

/// The op that a reduced program's verdict is about: the one that it names, else the last, else the
/// function itself.
mlir::Operation *rootOf(const Program &program, const Outcome &outcome);

/// The first words of a verifier's message, without the types and numbers in it.
std::string gistOf(llvm::StringRef message);

/// What all instances of a pattern template share, such as `ElementwiseOpPattern`, or `folder`.
llvm::StringRef familyOf(llvm::StringRef pattern);

/// Whether it took a process with it.
inline bool isDeath(const Outcome &outcome) {
  return outcome.verdict == Verdict::Crash ||
         (outcome.verdict == Verdict::Timeout && !outcome.counterexample);
}

/// Whether the same program may well fail otherwise, or not at all, in another process.
bool readsStrayMemory(const Outcome &outcome);

/// How a fault shows: the gist of a verifier's message, the place or the last words of a crash, or
/// undefined behaviour. Empty for any other.
std::string signOf(const Outcome &outcome);

/// The verdict, who is blamed, and how the fault shows. It is known without reducing.
std::string symptomOf(const Outcome &outcome);

/// The id of the root cause of a failure whose ops and types are reduced, such as
/// `arith-to-spirv-wrong-code-arith.remsi-1a2b`. It is the same in every campaign.
std::string causeOf(llvm::StringRef lowering, const Program &program, const Outcome &outcome);

} // namespace lockstep
