// A pool of judges, one thread each.
#pragma once

#include "fuzz/RemoteJudge.h"

#include <atomic>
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

  /// Calls `work` for each index below `count`, with whichever judge is free.
  void forEach(size_t count, llvm::function_ref<void(size_t, RemoteJudge &)> work) {
    std::atomic<size_t> next = 0;
    run([&](RemoteJudge &judge) {
      for (size_t index = 0; (index = next++) < count;)
        work(index, judge);
    });
  }

  std::vector<Outcome> judge(llvm::ArrayRef<Case> cases) {
    // Requests are small enough to keep all judges busy, and large enough to share code generation
    // or the launch of an outside tool.
    size_t casesPerRequest = std::clamp<size_t>(cases.size() / (4 * size()),
                                                front().toolchain().opt.empty() ? 4 : 32, 64);
    std::vector<Outcome> outcomes(cases.size());
    forEach(llvm::divideCeil(cases.size(), casesPerRequest),
            [&](size_t request, RemoteJudge &judge) {
              size_t first = request * casesPerRequest;
              llvm::move(judge.judge(cases.drop_front(first).take_front(casesPerRequest)),
                         &outcomes[first]);
            });
    return outcomes;
  }

private:
  std::deque<RemoteJudge> judges;
};

} // namespace lockstep
