// libFuzzer as a source of programs for a campaign.
#pragma once

#include "fuzz/RemoteJudge.h"

#include <deque>

namespace lockstep {

/// Runs a libFuzzer for each lowering, each in a worker of its own, on `corpus/LOWERING` in a
/// campaign's folder. The passes run in a further worker, so their faults do not stop libFuzzer.
/// Make all explorers before starting any thread; each is then for one thread.
class Explorer {
public:
  /// Explorers on one folder share what they find. One that `prunes` deletes, as it loads the
  /// corpus, each input that adds nothing to the shorter ones.
  Explorer(const Toolchain &toolchain, const Limits &limits, const Sequence &sequence,
           const std::string &folder, uint64_t seed, bool prunes);
  ~Explorer();

  /// The next inputs that libFuzzer tries, as the scripts of `count` programs from index `first`.
  /// `avoided` has a set for each lowering.
  llvm::Expected<Scripts> next(uint64_t first, uint64_t count, llvm::ArrayRef<FeatureSet> avoided);

private:
  std::deque<Worker> fuzzers;
};

} // namespace lockstep
