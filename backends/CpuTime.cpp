#include "backends/CpuTime.h"

#include "llvm/ADT/STLExtras.h"

#include <atomic>
#include <ctime>
#include <sys/mman.h>

namespace lockstep {
namespace {

using Totals = std::array<std::atomic<std::clock_t>, phaseNames.size()>;

/// Mapped before any fork, so that a worker's time outlives it.
Totals &totals =
    *new (mmap(nullptr, sizeof(Totals), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))
        Totals{};

thread_local std::optional<Phase> current;
thread_local std::clock_t since = 0;

/// While a worker's time limit runs, the process's clock lags until a thread's own is read.
std::clock_t now() {
  timespec ignored{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &ignored);
  return std::clock();
}

std::optional<Phase> switchTo(std::optional<Phase> next) {
  if (next == current)
    return current;
  std::clock_t start = std::exchange(since, now());
  if (current)
    totals[size_t(*current)] += since - start;
  return std::exchange(current, next);
}

} // namespace

PhaseScope::PhaseScope(Phase phase) : outer(switchTo(phase)) {}
PhaseScope::~PhaseScope() { switchTo(outer); }

std::array<double, phaseNames.size()> secondsByPhase() {
  std::array<double, phaseNames.size()> seconds{};
  for (auto [each, total] : llvm::zip(seconds, totals))
    each = double(total) / CLOCKS_PER_SEC;
  return seconds;
}

} // namespace lockstep
