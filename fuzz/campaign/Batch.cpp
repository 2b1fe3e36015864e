#include "fuzz/campaign/Batch.h"

#include "fuzz/reduce/Cause.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A failure that may stem from an op that a finding is about counts for that finding, but for one
/// in this many, which is reduced in case another fault hides there.
constexpr uint64_t repeatsPerReduction = 64;

/// As a multiple of what a usual failure costs. A death loses the work under way and all that was
/// set up, and takes an outside compiler several launches.
unsigned costOf(const Outcome &outcome, bool isOutside) {
  if (!isDeath(outcome))
    return 1;
  return outcome.verdict == Verdict::Timeout ? 256 : isOutside ? 16 : 4;
}

/// What may be the reason why `op` was declined. For an op with a body, that includes what is in
/// it.
SmallVector<Feature> suspectsOf(Operation *op, const Target &target) {
  llvm::SmallSetVector<Feature, 8> suspects;
  op->walk([&](Operation *inner) {
    Features features = target.featuresOf(inner);
    suspects.insert(features.op);
    suspects.insert_range(features.types);
  });
  Features own = target.featuresOf(op);
  suspects.insert_range(own.all());
  SmallVector<Feature> weighted = llvm::to_vector(suspects);
  if (op->getNumRegions() == 0)
    weighted.append(DeclineCounts::particularWeight - 1, own.opOnTypes);
  // An op on tensors is declined in some forms far more often than in all.
  if (own.form != own.kind)
    weighted.push_back(own.form);
  else
    llvm::append_range(weighted, suspects);
  return weighted;
}

} // namespace

Batch runBatch(const CampaignOptions &options, uint64_t first, uint64_t count, Knowledge knowledge,
               ArrayRef<FeatureSet> avoided, RemoteJudge &judge, MLIRContext *context,
               function_ref<bool()> isCancelled) {
  BatchReport report =
      judge.judgeGenerated(first, count, avoided, options.backends, options.sequence.scripts);
  Batch batch = {Summary(report.tally), std::move(report.converted)};
  batch.summary.tally.programs = count;
  for (uint64_t index = first; index < first + count; ++index)
    batch.summary.tally.kernels += options.sequence.presetAt(index).vectorizes;
  batch.summary.coverage = std::move(report.coverage);
  bool isOutside = !judge.toolchain().opt.empty();
  for (auto &[index, outcome] : report.failures) {
    size_t lowering = index % avoided.size();
    Sequence::Item item = options.sequence.at(index, avoided[lowering], context);
    batch.summary.countIfUnsupported(outcome);
    if (outcome.verdict == Verdict::Unsupported) {
      if (Operation *op = opAt(item.program, outcome.place))
        for (Feature feature : suspectsOf(op, Target(*item.program.module)))
          batch.declined.emplace_back(lowering, feature);
      continue;
    }
    std::string id = knowledge.explain(lowering, item.program, outcome);
    if (id.empty() && isCancelled())
      id = knowledge.findingLike(lowering, outcome);
    if (!id.empty() && ((item.seed >> 32) % repeatsPerReduction != 0 || isCancelled())) {
      batch.hits.emplace_back(id, costOf(outcome, isOutside));
      continue;
    }
    Triage traced = triage({std::move(item.program), item.pipeline, outcome, item.seed}, judge,
                           {.lowering = item.preset->name,
                            .backends = options.backends,
                            .isKnown =
                                [&](StringRef cause) {
                                  // A reduction that was cut short cannot tell one cause from
                                  // another.
                                  id = isCancelled() ? knowledge.findingLike(lowering, outcome)
                                       : knowledge.ids.contains(cause.str()) ? cause.str()
                                                                             : "";
                                  return !id.empty();
                                },
                            .isCancelled = isCancelled});
    if (traced.id.empty()) {
      batch.summary.countIfUnsupported(unrepeated(outcome));
      continue;
    }
    if (traced.finding) {
      id = traced.id;
      batch.findings.push_back(std::move(*traced.finding));
    }
    for (const auto &[kind, symptom] : traced.sites)
      knowledge.learn(batch.lessons.emplace_back(Lesson{lowering, kind, symptom, id}));
    batch.hits.emplace_back(id, costOf(outcome, isOutside));
  }
  return batch;
}

} // namespace lockstep
