#include "fuzz/report/Overview.h"

namespace json = llvm::json;

namespace lockstep {
namespace {

/// A chart is this many steps wide and high; `page.html` stretches it.
constexpr size_t steps = 100;

/// Leaves out the time in which nothing ran, such as the days between nightly runs.
class RunningTime {
public:
  explicit RunningTime(const History &history) {
    for (const RunRecord *run : history.runsInOrder()) {
      if (spans.empty() || run->started > spans.back().to)
        spans.push_back({run->started, run->started, total()});
      spans.back().to = std::max(spans.back().to, run->started + run->seconds);
    }
  }

  double total() const {
    return spans.empty() ? 0 : spans.back().before + spans.back().to - spans.back().from;
  }

  /// Where on a chart the Unix time `time` is, from 0 to `steps`.
  double stepOf(double time) const {
    auto after = llvm::partition_point(spans, [&](const Span &each) { return each.from <= time; });
    if (after == spans.begin())
      return 0;
    const Span &span = after[-1];
    return (span.before + std::min(time, span.to) - span.from) / total() * steps;
  }

private:
  struct Span {
    double from;
    double to;
    double before;
  };
  std::vector<Span> spans;
};

using Series = std::array<double, steps>;

/// A round, even number that is at least `value`.
double ceilingOf(double value) {
  for (double power = 1;; power *= 10)
    for (double digit : {2, 4, 6, 8, 10})
      if (!(digit * power < value))
        return digit * power;
}

json::Object chartOf(const char *title, const Series &values, double seconds) {
  double top = ceilingOf(*llvm::max_element(values));
  std::string path;
  for (double value : values)
    path += llvm::formatv("V{0:F1}h1", steps * (1 - value / top));
  return json::Object{{"title", title},
                      {"path", path},
                      {"top", grouped(uint64_t(top))},
                      {"middle", grouped(uint64_t(top / 2))},
                      {"half", durationOf(seconds / 2)},
                      {"end", durationOf(seconds)}};
}

} // namespace

json::Array chartsOf(const History &history) {
  RunningTime clock(history);
  if (clock.total() <= 0)
    return {};
  Series findings{};
  for (const auto &[id, finding] : history.findings)
    ++findings[std::min(size_t(clock.stepOf(finding.found)), steps - 1)];
  std::partial_sum(findings.begin(), findings.end(), findings.begin());

  // The programs between two samples are spread over the steps that the samples span.
  Series rates{};
  for (const auto &[id, run] : history.runs) {
    for (auto [earlier, later] :
         llvm::zip(run.timeline, llvm::drop_begin(run.timeline, !run.timeline.empty()))) {
      double from = clock.stepOf(run.started + earlier.seconds);
      double to = clock.stepOf(run.started + later.seconds);
      if (to <= from || later.programs < earlier.programs)
        continue;
      double rate = double(later.programs - earlier.programs) / (later.seconds - earlier.seconds);
      for (auto step = size_t(from); step < steps && double(step) < to; ++step)
        rates[step] += rate * (std::min<double>(to, step + 1) - std::max<double>(from, step));
    }
  }
  return json::Array{chartOf("Findings over time", findings, clock.total()),
                     chartOf("Programs a second", rates, clock.total())};
}

} // namespace lockstep
