#include "fuzz/campaign/Journal.h"

#include "llvm/Support/Chrono.h"

#include <random>

namespace lockstep {
namespace {

using Clock = std::chrono::system_clock;

constexpr size_t maxSamples = 128;

double now() { return std::chrono::duration<double>(Clock::now().time_since_epoch()).count(); }

} // namespace

Journal::Journal(Folder &folder, const Sequence &sequence, uint64_t first)
    : run{.id = llvm::formatv("{0:%Y%m%dT%H%M%SZ}-{1:x-8}",
                              llvm::sys::toUtcTime(std::time(nullptr)), std::random_device()()),
          .started = now(),
          .seed = sequence.seed,
          .shard = sequence.shard,
          .first = first,
          .next = first},
      folder(folder) {
  for (const Preset *preset : sequence.lowerings)
    run.lowerings.push_back(preset->name.str());
}

llvm::Error Journal::save(Result &result, llvm::ArrayRef<ReproducerFile> files) {
  SavedFinding finding = {result, run.id, now()};
  std::vector<std::string> texts;
  for (const auto &[suffix, text] : files) {
    finding.files.push_back(result.id + suffix);
    texts.push_back(text);
  }
  result.file = result.reproducer = folder.history().pathOfFile(finding.files.front());
  if (llvm::Error error = folder.save(std::move(finding), texts))
    return llvm::createStringError("cannot save a finding: " + llvm::toString(std::move(error)) +
                                   "; here it is:\n" + texts.front());
  return llvm::Error::success();
}

llvm::Error Journal::checkpoint(double seconds) {
  run.seconds = seconds;
  // The newest sample replaces the one before it, unless that is far enough from its own.
  std::vector<RunRecord::Sample> &samples = run.timeline;
  if (samples.size() >= 2 &&
      samples.back().seconds - samples.end()[-2].seconds < 2 * seconds / maxSamples)
    samples.pop_back();
  samples.push_back({seconds, run.summary.tally.programs});
  if (samples.size() > maxSamples) {
    std::vector<RunRecord::Sample> half;
    for (size_t index = 0; index < samples.size(); index += 2)
      half.push_back(samples[index]);
    samples = std::move(half);
  }
  if (llvm::Error error = folder.save(run))
    return llvm::createStringError("cannot save the campaign's progress: " +
                                   llvm::toString(std::move(error)));
  return llvm::Error::success();
}

} // namespace lockstep
