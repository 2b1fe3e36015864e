#include "fuzz/campaign/Batch.h"

#include "fuzz/campaign/Reducer.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A failing program with an op that a finding is about counts for that finding, but for one in
/// this many, which is reduced in case another fault hides there.
constexpr uint64_t repeatsPerReduction = 32;

/// Such as `arith-to-spirv-wrong-code-arith.divsi-emulated-1a2b`, where the digits stand for the
/// blame. Invalid IR is told apart by what the verifier says, since one cause can spoil many ops.
std::string idOf(const Preset &preset, const Outcome &outcome, Operation *root,
                 const Target &target) {
  std::string blame = outcome.pass.empty() ? outcome.backend : outcome.pass;
  std::string variant = target.variantOf(root);
  std::string subject =
      root->getName().getStringRef().str() + (variant.empty() ? "" : "-" + variant);
  if (outcome.verdict == Verdict::InvalidIR)
    subject = std::exchange(blame, gistOf(outcome.message));
  std::string id = llvm::formatv("{0}-{1}-{2}-{3:x-4}", preset.name, nameOf(outcome.verdict),
                                 subject, uint16_t(llvm::xxh3_64bits(blame)));
  for (char &each : id)
    each = llvm::isAlnum(each) || each == '.' || each == '_' ? each : '-';
  return id;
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
  // A declined op is still converted when it folds away, so its most particular feature weighs
  // more.
  SmallVector<Feature> weighted = llvm::to_vector(suspects);
  weighted.append(3, own.opOnTypes);
  return weighted;
}

Batch::Finding describe(Failure failure, const Preset &preset, size_t lowering,
                        RemoteJudge &judge) {
  Target target(*failure.program.module);
  Operation *root = rootOf(failure.program, failure.outcome);
  Outcome &outcome = failure.outcome;
  outcome.op = root->getName().getStringRef();
  outcome.place = {};
  return {lowering,
          target.featuresOf(root).kind,
          {.function = failure.program.name,
           .lowering = preset.name.str(),
           .pipeline = failure.pipeline,
           .outcome = outcome,
           .ops = opNamesOf(failure.program),
           .id = idOf(preset, outcome, root, target),
           .type = typeNameOf(root)},
          makeReproducer(failure.program, failure.pipeline, outcome, judge)};
}

} // namespace

Batch runBatch(const CampaignOptions &options, uint64_t first, uint64_t count,
               const Knowledge &knowledge, RemoteJudge &judge, MLIRContext *context,
               function_ref<bool()> isCancelled) {
  BatchReport report = judge.judgeGenerated(first, count, knowledge.avoided, options.backends,
                                            options.sequence.scripts);
  Batch batch = {Summary(report.tally), std::move(report.converted)};
  batch.summary.tally.programs = count;
  batch.summary.coverage = std::move(report.coverage);
  Knowledge local = {.findings = knowledge.findings};
  for (auto &[index, outcome] : report.failures) {
    size_t lowering = index % knowledge.avoided.size();
    Sequence::Item item = options.sequence.at(index, knowledge.avoided[lowering], context);
    batch.summary.countIfUnsupported(outcome);
    if (outcome.verdict == Verdict::Unsupported) {
      if (Operation *op = opAt(item.program, outcome.place))
        for (Feature feature : suspectsOf(op, Target(*item.program.module)))
          batch.declined.emplace_back(lowering, feature);
      continue;
    }
    std::string id = local.explain(lowering, item.program, outcome);
    if (id.empty() && isCancelled())
      id = local.findingLike(lowering, outcome);
    if (!id.empty() && ((item.seed >> 32) % repeatsPerReduction != 0 || isCancelled())) {
      batch.hits.push_back(id);
      continue;
    }
    Failure reduced =
        reduce({std::move(item.program), item.pipeline, std::move(outcome)}, judge, isCancelled);
    Feature kind =
        Target(*reduced.program.module).featuresOf(rootOf(reduced.program, reduced.outcome)).kind;
    id = local.findingAbout(lowering, kind, reduced.outcome);
    if (id.empty()) {
      if (Outcome again = replay(reduced, judge, options.backends); isFinding(again.verdict))
        reduced.outcome = std::move(again);
      else
        reduced.outcome.message += " (it did not happen again in a fresh process)";
      const Batch::Finding &finding =
          batch.findings.emplace_back(describe(std::move(reduced), *item.preset, lowering, judge));
      id = finding.result.id;
      local.addFinding(lowering, finding.kind, finding.result.outcome, id);
    }
    batch.hits.push_back(id);
  }
  return batch;
}

} // namespace lockstep
