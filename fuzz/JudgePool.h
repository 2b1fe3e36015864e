// A pool of judges, one thread each.
#pragma once

#include "fuzz/RemoteJudge.h"

#include <deque>
#include <thread>

namespace lockstep {

class JudgePool {
public:
  JudgePool(unsigned jobs, const Toolchain &toolchain, const Limits &limits,
            const Sequence &sequence = {}) {
    for (unsigned job = 0; job < jobs; ++job)
      judges.emplace_back(toolchain, limits, sequence);
  }

  RemoteJudge &front() { return judges.front(); }
  size_t size() const { return judges.size(); }

  /// Calls `work` once with each judge, all at the same time, and `meanwhile` on this thread.
  void run(llvm::function_ref<void(RemoteJudge &)> work,
           llvm::function_ref<void()> meanwhile = nullptr) {
    std::vector<std::jthread> threads;
    threads.reserve(judges.size());
    for (RemoteJudge &judge : judges)
      threads.emplace_back([&] { work(judge); });
    if (meanwhile)
      meanwhile();
  }

private:
  std::deque<RemoteJudge> judges;
};

} // namespace lockstep
