#include "fuzz/campaign/Campaign.h"

#include "backends/Context.h"
#include "fuzz/campaign/Batch.h"

#include "llvm/Support/FileSystem.h"

#include <condition_variable>
#include <mutex>

namespace lockstep {
namespace {

using Clock = std::chrono::steady_clock;

/// Batches start small, so that the first lessons come early, and grow to this many programs for
/// each lowering, so that code generation is shared.
constexpr uint64_t maxProgramsPerLowering = 64;
constexpr uint64_t maxLag = 512;
constexpr uint64_t batchesPerContext = 256;
/// How long a reduction may go on after the time is up.
constexpr std::chrono::seconds grace(2);

/// Batch `number` is steered by exactly this many earlier ones, whichever judge runs it and when.
/// That makes a campaign repeatable, and still lets the batches in between run at the same time.
uint64_t batchesBehind(uint64_t number) { return number - std::min((number + 2) / 3, maxLag); }

class Campaign {
public:
  Campaign(const CampaignOptions &options, const std::atomic<bool> &stop)
      : options(options), stop(stop), declines(options.sequence.lowerings.size()) {
    latest.avoided.resize(declines.size());
    latest.findings.resize(declines.size());
    history.emplace(0, std::make_shared<Knowledge>(latest));
  }

  void work(RemoteJudge &judge) {
    std::unique_ptr<mlir::MLIRContext> context;
    std::unique_lock lock(mutex);
    for (uint64_t done = 0; !isOver(); ++done) {
      uint64_t number = started++;
      uint64_t first = programs;
      uint64_t count = declines.size() * std::min(4 + number / 2, maxProgramsPerLowering);
      programs += count = std::min(count, options.programs.value_or(UINT64_MAX) - first);
      changed.wait(lock, [&] { return merged >= batchesBehind(number); });
      std::shared_ptr<const Knowledge> knowledge =
          std::prev(history.upper_bound(batchesBehind(number)))->second;

      lock.unlock();
      // A context keeps every type and constant that it has seen.
      if (done % batchesPerContext == 0)
        context = makeContext();
      Batch batch = runBatch(options, first, count, *knowledge, judge, context.get(), [&] {
        return stop || (options.time && Clock::now() > start + *options.time + grace);
      });
      lock.lock();

      finished.emplace(number, std::move(batch));
      while (auto next = finished.extract(merged))
        merge(std::move(next.mapped()));
      changed.notify_all();
    }
  }

  void watch(llvm::function_ref<void(const CampaignReport &)> observe) {
    std::unique_lock lock(mutex);
    for (bool isDone = false; !isDone;) {
      isDone = changed.wait_for(lock, std::chrono::milliseconds(200),
                                [&] { return isOver() && merged == started; });
      report.elapsed = Clock::now() - start;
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
    return stop || !error.empty() || programs == options.programs ||
           (options.time && Clock::now() > start + *options.time);
  }

  void merge(Batch batch) {
    report.summary += batch.summary;
    for (Batch::Finding &finding : batch.findings)
      add(std::move(finding));
    for (const std::string &id : batch.hits)
      ++report.findings[positions.at(id)].hits;

    for (const auto &[lowering, feature] : batch.declined)
      declines[lowering].addDeclined(feature);
    for (auto [counts, converted, avoided, findings] :
         llvm::zip(declines, batch.converted, latest.avoided, latest.findings)) {
      counts.addConverted(converted);
      avoided = counts.declined();
      for (const auto &[key, id] : findings)
        avoided.insert(key.first);
    }
    ++merged;
    if (latest != *history.rbegin()->second)
      history.emplace(merged, std::make_shared<Knowledge>(latest));
    // Batches that have yet to start look back no further than the oldest one that still runs.
    history.erase(history.begin(), std::prev(history.upper_bound(batchesBehind(merged))));
  }

  void add(Batch::Finding finding) {
    Result &result = finding.result;
    latest.addFinding(finding.lowering, finding.kind, result.outcome, result.id);
    if (!positions.try_emplace(result.id, report.findings.size()).second)
      return;
    std::string folder = options.folder + "/findings";
    result.file = result.reproducer = folder + "/" + result.id + ".mlir";
    llvm::Error failure = llvm::errorCodeToError(llvm::sys::fs::create_directories(folder));
    for (const ReproducerFile &file : finding.files)
      if (!failure)
        failure = writeFile(folder + "/" + result.id + file.suffix, file.text);
    if (failure)
      error = "cannot save a finding in " + folder + ": " + llvm::toString(std::move(failure)) +
              "\n" + finding.files.front().text;
    report.findings.push_back(std::move(result));
  }

  const CampaignOptions &options;
  const std::atomic<bool> &stop;
  const Clock::time_point start = Clock::now();

  std::mutex mutex;
  std::condition_variable changed;
  /// Batches are numbered, and merged in order.
  uint64_t started = 0;
  uint64_t merged = 0;
  uint64_t programs = 0;
  std::map<uint64_t, Batch> finished;

  std::vector<DeclineCounts> declines;
  Knowledge latest;
  /// What was known after each number of batches at which it changed.
  std::map<uint64_t, std::shared_ptr<const Knowledge>> history;

  CampaignReport report;
  std::map<std::string, size_t> positions;
  std::string error;
};

} // namespace

llvm::Expected<CampaignReport>
runCampaign(const CampaignOptions &options, JudgePool &judges, const std::atomic<bool> &stop,
            llvm::function_ref<void(const CampaignReport &)> observe) {
  Campaign campaign(options, stop);
  judges.run([&](RemoteJudge &judge) { campaign.work(judge); }, [&] { campaign.watch(observe); });
  return campaign.finish();
}

} // namespace lockstep
