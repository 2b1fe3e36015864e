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

  /// A worker holds the values of a whole request. If `elements` says how many each case has, large
  /// cases go in small requests.
  std::vector<Outcome> judge(llvm::ArrayRef<Case> cases, llvm::ArrayRef<uint64_t> elements = {}) {
    // Requests are small enough to keep all judges busy, and large enough to share code generation
    // or the launch of an outside tool.
    size_t casesPerRequest = std::clamp<size_t>(cases.size() / (4 * size()),
                                                front().toolchain().opt.empty() ? 4 : 32, 64);
    constexpr uint64_t elementsPerRequest = 1 << 21;
    std::vector<size_t> starts;
    for (uint64_t index = 0, held = 0; index < cases.size(); ++index) {
      uint64_t more = elements.empty() ? 0 : std::min(elements[index], elementsPerRequest);
      if (index == 0 || index - starts.back() == casesPerRequest ||
          held + more > elementsPerRequest) {
        starts.push_back(index);
        held = 0;
      }
      held += more;
    }
    starts.push_back(cases.size());
    std::vector<Outcome> outcomes(cases.size());
    forEach(starts.size() - 1, [&](size_t request, RemoteJudge &judge) {
      size_t first = starts[request];
      llvm::move(judge.judge(cases.slice(first, starts[request + 1] - first)), &outcomes[first]);
    });
    return outcomes;
  }

private:
  std::deque<RemoteJudge> judges;
};

} // namespace lockstep
