#include "fuzz/report/Overview.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"

using llvm::ArrayRef;
using llvm::StringRef;
namespace json = llvm::json;

namespace lockstep {
namespace {

constexpr size_t shownRuns = 50;

std::string dateOf(double time) {
  return llvm::formatv("{0:%Y-%m-%d %H:%M} UTC", llvm::sys::toUtcTime(std::time_t(time)));
}

std::string percentOf(uint64_t part, uint64_t whole) {
  return llvm::formatv("{0:P1}", whole ? double(part) / double(whole) : 0);
}

std::string rateOf(uint64_t count, double seconds) {
  return grouped(seconds > 0 ? std::llround(double(count) / seconds) : 0);
}

std::string blameOf(const Outcome &outcome) {
  return outcome.pass.empty() ? outcome.backend + " backend" : outcome.pass;
}

/// What fits beside the op's name.
std::string gistOf(const Outcome &outcome) {
  constexpr size_t longest = 160;
  std::string gist = outcome.message;
  if (const std::optional<Counterexample> &example = outcome.counterexample) {
    gist = "(" +
           llvm::join(
               llvm::map_range(example->arguments, std::mem_fn(&Counterexample::Argument::value)),
               ", ") +
           ")";
    for (const auto &[backend, value] : example->observations)
      if (StringRef(backend).starts_with(outcome.backend))
        return StringRef(
                   llvm::formatv("{0} gives {1}, not {2}", gist, value, example->allowed).str())
            .take_front(longest)
            .str();
  }
  return gist.substr(0, longest);
}

json::Object describe(const Result &result, const History &history, bool isKnown) {
  const SavedFinding &saved = history.findings.at(result.id);
  const Outcome &outcome = result.outcome;
  return json::Object{
      {"id", result.id},
      {"isKnown", isKnown},
      {"verdict", nameOf(outcome.verdict)},
      {"op", outcome.op},
      {"type", result.type},
      {"gist", textToJSON(gistOf(outcome))},
      {"headline", textToJSON(headline(outcome))},
      {"counterexample",
       textToJSON(StringRef(details(outcome, {}, "") + listCompilers(result, "")).rtrim())},
      {"hits", grouped(result.hits)},
      {"found", dateOf(saved.found)}};
}

/// A group for each lowering and pass. New findings come first, and among them the latest.
json::Array groupsOf(const History &history, ArrayRef<Result> results, IsKnown isKnown,
                     uint64_t &newInAll) {
  std::map<std::pair<std::string, std::string>, std::array<json::Array, 2>> groups;
  for (const Result &result : llvm::reverse(results)) {
    bool known = isKnown(result);
    groups[{result.lowering, blameOf(result.outcome)}][known].push_back(
        describe(result, history, known));
  }
  json::Array list;
  for (auto &[key, findings] : groups) {
    auto &[all, known] = findings;
    size_t fresh = all.size();
    newInAll += fresh;
    for (json::Value &finding : known)
      all.push_back(std::move(finding));
    list.push_back(json::Object{{"number", list.size()},
                                {"lowering", key.first},
                                {"pass", key.second},
                                {"hasNew", fresh > 0},
                                {"new", grouped(fresh)},
                                {"known", grouped(known.size())},
                                {"findings", std::move(all)}});
  }
  return list;
}

json::Array reasonsOf(const Summary &totals) {
  json::Array list;
  for (const auto &[reason, count] : rankReasons(totals))
    list.push_back(json::Object{{"reason", textToJSON(reason)},
                                {"programs", grouped(count)},
                                {"share", percentOf(count, totals.tally.programs)}});
  return list;
}

json::Array runsOf(const History &history) {
  std::vector<const RunRecord *> runs = history.runsInOrder();
  llvm::StringMap<uint64_t> firsts;
  for (const auto &[id, finding] : history.findings)
    ++firsts[finding.run];
  json::Array list;
  for (const RunRecord *run : llvm::reverse(ArrayRef(runs).take_back(shownRuns))) {
    const Tally &tally = run->summary.tally;
    const auto [index, count] = run->shard;
    list.push_back(json::Object{{"started", dateOf(run->started)},
                                {"duration", durationOf(run->seconds)},
                                {"engine", run->engine},
                                {"seed", std::to_string(run->seed)},
                                {"shard", llvm::formatv("{0}/{1}", index ? index : count, count)},
                                {"jobs", run->jobs},
                                {"programs", grouped(tally.programs)},
                                {"programRate", rateOf(tally.programs, run->seconds)},
                                {"checkRate", rateOf(tally.checks, run->seconds)},
                                {"firsts", grouped(firsts.lookup(run->id))}});
  }
  return list;
}

} // namespace

std::string durationOf(double seconds) {
  auto [count, unit] = seconds < 180    ? std::pair(seconds, "s")
                       : seconds < 7200 ? std::pair(seconds / 60, "min")
                                        : std::pair(seconds / 3600, "h");
  return llvm::formatv(count < 10 && count > 0 ? "{0:F1} {1}" : "{0:F0} {1}", count, unit);
}

json::Object overviewOf(const History &history, ArrayRef<Result> results, IsKnown isKnown) {
  Summary totals = history.totals();
  const Tally &tally = totals.tally;
  double jobSeconds = 0;
  double last = 0;
  for (const auto &[id, run] : history.runs) {
    jobSeconds += run.seconds * double(run.jobs);
    last = std::max(last, run.started + run.seconds);
  }
  json::Array backends;
  for (auto [name, count] : llvm::zip(backendNames, tally.checksByBackend))
    backends.push_back(json::Object{{"name", name}, {"checks", grouped(count)}});
  uint64_t fresh = 0;
  json::Array groups = groupsOf(history, results, isKnown, fresh);
  return json::Object{{"compilers", llvm::join(history.manifest.compilers, "; ")},
                      {"until", history.runs.empty() ? "" : dateOf(last)},
                      {"hasFindings", !results.empty()},
                      {"hasNew", fresh > 0},
                      {"new", grouped(fresh)},
                      {"known", grouped(results.size() - fresh)},
                      {"groups", std::move(groups)},
                      {"programs", grouped(tally.programs)},
                      {"checks", grouped(tally.checks)},
                      {"backends", std::move(backends)},
                      {"jobTime", durationOf(jobSeconds)},
                      {"programRate", rateOf(tally.programs, jobSeconds)},
                      {"checkRate", rateOf(tally.checks, jobSeconds)},
                      {"defined", percentOf(tally.defined, tally.inputs)},
                      {"constrained", percentOf(tally.constrained, tally.elements)},
                      {"unsupported", percentOf(tally.unsupported, tally.programs)},
                      {"hasReasons", !totals.reasons.empty()},
                      {"reasons", reasonsOf(totals)},
                      {"runCount", grouped(history.runs.size())},
                      {"runs", runsOf(history)}};
}

} // namespace lockstep
