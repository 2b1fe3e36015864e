#include "fuzz/campaign/Campaign.h"

#include "backends/Context.h"
#include "fuzz/campaign/Batch.h"
#include "fuzz/campaign/Journal.h"
#include "fuzz/libfuzzer/Explorer.h"

#include <cmath>
#include <condition_variable>
#include <mutex>

namespace lockstep {
namespace {

using Clock = std::chrono::steady_clock;

/// Batches start small, so that the first lessons come early, and grow to this many programs, so
/// that code generation is shared.
constexpr uint64_t maxProgramsPerLowering = 128;
constexpr uint64_t maxPrograms = 256;
/// Each batch costs an outside compiler a few launches, so its batches are this many times larger,
/// and grow that much sooner.
constexpr uint64_t outsideFactor = 6;
constexpr uint64_t maxLag = 128;
constexpr uint64_t batchesPerContext = 16;
/// How long a reduction may go on after the time is up.
constexpr std::chrono::seconds grace(2);
/// A run that is killed loses at most this much of its totals, and none of its findings.
constexpr std::chrono::seconds betweenCheckpoints(2);
/// A finding that none of this many runs has hit may be fixed, so its op is no longer avoided.
constexpr size_t runsRemembered = 4;

/// Batch `number` is steered by exactly this many earlier ones, whichever judge runs it and when.
/// That makes a campaign repeatable, and still lets the batches in between run at the same time.
uint64_t batchesBehind(uint64_t number) {
  return number - std::min({(number + 5) / 6, uint64_t(2 * std::sqrt(number)), maxLag});
}

class Campaign {
public:
  Campaign(const CampaignOptions &options, Folder &folder, size_t jobs,
           const std::atomic<bool> &stop)
      : options(options), stop(stop), journal(folder, options.sequence, options.first),
        declines(options.sequence.lowerings.size()) {
    journal.run.engine = options.explorers.empty() ? "random" : "libfuzzer";
    journal.run.jobs = jobs;
    latest.declined.resize(declines.size());
    latest.findings.resize(declines.size());
    for (const Lesson &lesson : options.lessons)
      latest.learn(lesson);
    resume(folder.history());
    steer();
    history.emplace(0, std::make_shared<Knowledge>(latest));
    checkpoint();
  }

  void work(RemoteJudge &judge) {
    std::unique_ptr<mlir::MLIRContext> context;
    CampaignOptions own = options;
    std::unique_lock lock(mutex);
    Explorer *explorer = options.explorers.empty() ? nullptr : options.explorers[workers++].get();
    for (uint64_t done = 0; !isOver(); ++done) {
      uint64_t number = started++;
      uint64_t first = next;
      uint64_t factor = judge.toolchain().opts.empty() ? 1 : outsideFactor;
      uint64_t count = declines.size() * factor *
                       std::min({4 + number * factor / 2, maxProgramsPerLowering,
                                 maxPrograms / declines.size()});
      next += count = std::min(options.learns ? count : 1, end - first);
      changed.wait(lock, [&] { return merged >= batchesBehind(number); });
      Knowledge knowledge = *knowledgeFor(number);
      // This changes nothing but that no finding is written up twice.
      if (options.learns)
        knowledge.ids = latest.ids;

      lock.unlock();
      std::vector<FeatureSet> avoided = knowledge.avoidedIn(number);
      // Several compilers take turns.
      if (const std::vector<std::string> &opts = judge.toolchain().opts; !opts.empty())
        judge.useOpt(opts[number % opts.size()]);
      // A context keeps every type and constant that it has seen.
      if (done % batchesPerContext == 0)
        context = makeContext();
      std::string failure;
      if (explorer)
        failure =
            llvm::toString(explorer->next(first, count, avoided).moveInto(own.sequence.scripts));
      Batch batch;
      if (failure.empty())
        batch =
            runBatch(own, first, count, std::move(knowledge), avoided, judge, context.get(), [&] {
              return stop || (options.time && Clock::now() > start + *options.time + grace);
            });
      lock.lock();

      if (error.empty())
        error = failure;
      finished.emplace(number, std::move(batch));
      while (auto ready = finished.extract(merged))
        merge(std::move(ready.mapped()));
      changed.notify_all();
    }
  }

  void watch(llvm::function_ref<void(const CampaignReport &)> observe) {
    std::unique_lock lock(mutex);
    for (bool isDone = false; !isDone;) {
      isDone = changed.wait_for(lock, std::chrono::milliseconds(200),
                                [&] { return isOver() && merged == started; });
      report.elapsed = Clock::now() - start;
      if (isDone || report.elapsed > checkpointed + betweenCheckpoints)
        checkpoint();
      observe(report);
    }
  }

  llvm::Expected<CampaignReport> finish() {
    if (!error.empty())
      return llvm::createStringError(error);
    return std::move(report);
  }

private:
  bool isOver() const {
    return stop || !error.empty() || next == end ||
           (options.time && Clock::now() > start + *options.time);
  }

  std::shared_ptr<const Knowledge> knowledgeFor(uint64_t number) const {
    return std::prev(history.upper_bound(batchesBehind(number)))->second;
  }

  /// How many programs of each lowering have been merged.
  uint64_t rounds() const { return report.summary.tally.programs / declines.size(); }

  FailureRate &rateOf(const std::string &id) {
    return rates.try_emplace(id, FailureRate{.exposed = rounds()}).first->second;
  }

  void resume(const History &past) {
    report.findings = past.results();
    report.inherited = report.findings.size();
    for (auto [position, result] : llvm::enumerate(report.findings)) {
      positions.emplace(result.id, position);
      latest.ids.insert(result.id);
    }
    if (!options.learns)
      return;
    std::vector<const RunRecord *> runs = past.runsInOrder();
    for (auto [lowering, name] : llvm::enumerate(journal.run.lowerings)) {
      auto own = llvm::filter_to_vector(
          runs, [&](const RunRecord *run) { return run->declined.contains(name); });
      if (own.empty())
        continue;
      // A few conversions outweigh this, so a pipeline that has learned an op since gets it again.
      for (uint64_t feature : own.back()->declined.at(name))
        declines[lowering].addDeclined(feature & INT32_MAX, DeclineCounts::particularWeight);
      for (const RunRecord *run : llvm::ArrayRef(own).take_back(runsRemembered))
        for (const RunRecord::Hint &hint : run->lessons)
          if (hint.lowering == name && positions.contains(hint.id))
            latest.learn({lowering, Feature(hint.kind & INT32_MAX), hint.symptom, hint.id});
    }
  }

  void steer() {
    for (auto [counts, declined] : llvm::zip(declines, latest.declined))
      declined = counts.declined();
    for (const auto &findings : latest.findings)
      for (const auto &[key, id] : findings)
        rateOf(id);
    for (const auto &[id, rate] : rates)
      latest.periods[id] = rate.period();
  }

  /// After a failure the run's record stays behind, so that the next run meets the same programs.
  void checkpoint() {
    if (!error.empty())
      return;
    checkpointed = report.elapsed;
    RunRecord &run = journal.run;
    run.summary = report.summary;
    uint64_t index = begin + report.summary.tally.programs;
    run.next = index == end ? options.first + *options.programs : options.sequence.numberOf(index);
    run.lessons.clear();
    for (auto [name, declined, findings] :
         llvm::zip(run.lowerings, latest.declined, latest.findings)) {
      for (const auto &[key, id] : findings)
        if (run.hits.contains(id))
          run.lessons.push_back({name, key.first, key.second, id});
      run.declined[name].assign(declined.begin(), declined.end());
    }
    error = llvm::toString(journal.checkpoint(report.elapsed.count()));
  }

  void merge(Batch batch) {
    report.summary += batch.summary;
    const Knowledge &known = *knowledgeFor(merged);
    for (auto &[id, rate] : rates)
      rate.exposed += known.avoids(id, merged) ? 0 : batch.summary.tally.programs / declines.size();
    for (Finding &finding : batch.findings)
      add(std::move(finding));
    for (const Lesson &lesson : batch.lessons)
      latest.learn(lesson);
    for (const auto &[id, weight] : batch.hits) {
      rateOf(id).failed += weight;
      if (!positions.contains(id))
        continue;
      ++report.findings[positions.at(id)].hits;
      ++journal.run.hits[id];
    }

    for (const auto &[lowering, feature] : batch.declined)
      declines[lowering].addDeclined(feature);
    for (auto [counts, converted] : llvm::zip(declines, batch.converted))
      counts.addConverted(converted);
    steer();
    ++merged;
    if (options.learns && latest != *history.rbegin()->second)
      history.emplace(merged, std::make_shared<Knowledge>(latest));
    // Batches that have yet to start look back no further than the oldest one that still runs.
    history.erase(history.begin(), std::prev(history.upper_bound(batchesBehind(merged))));
  }

  void add(Finding finding) {
    Result &result = finding.result;
    if (!positions.try_emplace(result.id, report.findings.size()).second)
      return;
    if (llvm::Error failure = journal.save(result, finding.files))
      error += llvm::toString(std::move(failure));
    report.findings.push_back(std::move(result));
  }

  const CampaignOptions &options;
  const std::atomic<bool> &stop;
  const Clock::time_point start = Clock::now();
  /// The indices of the shard's programs.
  const uint64_t begin = options.sequence.countBefore(options.first);
  const uint64_t end =
      options.programs
          ? options.sequence.countBefore(llvm::SaturatingAdd(options.first, *options.programs))
          : UINT64_MAX;
  Journal journal;
  std::chrono::duration<double> checkpointed{};

  std::mutex mutex;
  std::condition_variable changed;
  size_t workers = 0;
  /// Batches are numbered, and merged in order.
  uint64_t started = 0;
  uint64_t merged = 0;
  uint64_t next = begin;
  std::map<uint64_t, Batch> finished;

  std::vector<DeclineCounts> declines;
  /// By id.
  std::map<std::string, FailureRate> rates;
  Knowledge latest;
  /// What was known after each number of batches at which it changed.
  std::map<uint64_t, std::shared_ptr<const Knowledge>> history;

  CampaignReport report;
  std::map<std::string, size_t> positions;
  std::string error;
};

} // namespace

llvm::Expected<CampaignReport>
runCampaign(const CampaignOptions &options, Folder &folder, JudgePool &judges,
            const std::atomic<bool> &stop,
            llvm::function_ref<void(const CampaignReport &)> observe) {
  Campaign campaign(options, folder, judges.size(), stop);
  judges.run([&](RemoteJudge &judge) { campaign.work(judge); }, [&] { campaign.watch(observe); });
  return campaign.finish();
}

} // namespace lockstep
