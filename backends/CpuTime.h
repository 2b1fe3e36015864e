// Where the CPU time of this process and of its workers goes.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace lockstep {

/// The first three are what any way of testing would pay.
enum class Phase { Passes, CodeGeneration, Execution, Generation, Reference, Interpretation };
constexpr std::array<llvm::StringLiteral, 6> phaseNames = {
    "passes", "code_generation", "execution", "generation", "reference", "interpretation"};

/// Counts the process's CPU time for `phase` while it lives, but for that of scopes within it. For
/// the thread that serves a worker's requests.
class PhaseScope {
public:
  explicit PhaseScope(Phase phase);
  PhaseScope(const PhaseScope &) = delete;
  PhaseScope &operator=(const PhaseScope &) = delete;
  ~PhaseScope();

private:
  std::optional<Phase> outer;
};

/// By phase, over this process and all that were forked from it.
std::array<double, phaseNames.size()> secondsByPhase();

} // namespace lockstep
