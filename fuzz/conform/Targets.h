// TOSA's profiles and extensions, as `--tosa-validate` is told them.
#pragma once

#include "fuzz/conform/Probes.h"

namespace lockstep::conform {

/// Every profile and extension of TOSA 1.0, as bits of `tosaops::Feature`.
constexpr unsigned fullTarget = 2 * tosaops::ExtDynamic - 1;

/// The least targets that allow a legal probe, and the greatest that do not. Each has only
/// extensions that go with one of its profiles.
struct Edges {
  llvm::SmallVector<unsigned, 2> allowing;
  llvm::SmallVector<unsigned, 4> forbidding;
};
Edges edgesOf(const Probe &probe);

/// For people, such as `pro_int + int16` or `all but bf16`.
std::string describeTarget(unsigned target);

/// The ways in which releases of MLIR validate strictly for `target` at level 8K; the newest first.
std::array<std::string, 2> validationsFor(unsigned target);

} // namespace lockstep::conform
