#include "fuzz/reduce/Triage.h"

#include "fuzz/reduce/Cause.h"

namespace lockstep {
namespace {

std::pair<Feature, std::string> siteOf(const Failure &failure) {
  Target target(*failure.program.module);
  return {target.featuresOf(rootOf(failure.program, failure.outcome)).kind,
          symptomOf(failure.outcome)};
}

Finding describe(Failure failure, const std::string &id, RemoteJudge &judge,
                 llvm::StringRef lowering) {
  Outcome &outcome = failure.outcome;
  mlir::Operation *root = rootOf(failure.program, outcome);
  outcome.op = root->getName().getStringRef();
  outcome.place = {};
  return {{.function = failure.program.name,
           .lowering = lowering.str(),
           .pipeline = failure.pipeline,
           .outcome = outcome,
           .ops = opNamesOf(failure.program),
           .id = id,
           .type = typeNameOf(root)},
          makeReproducer(failure.program, failure.pipeline, outcome, judge)};
}

} // namespace

Triage triage(const Failure &failure, RemoteJudge &judge, const TriageOptions &options) {
  Triage result;
  Reducer reducer(failure.clone(), judge, options.isCancelled);
  reducer.onProgress = [&] { options.onProgress(reducer.best()); };
  reducer.shrinkOps();
  // The same op on the types that it came with, with the symptom that it came with.
  result.sites.emplace_back(siteOf(reducer.best()).first, symptomOf(failure.outcome));
  reducer.simplifyTypes();
  result.sites.push_back(siteOf(reducer.best()));
  result.id = causeOf(options.lowering, reducer.best().program, reducer.best().outcome);
  if (options.isKnown(result.id))
    return result;

  reducer.polish();
  std::optional<Failure> again = replay(reducer.best(), judge, options.backends);
  if (!again && !(again = replay(failure, judge, options.backends)))
    return {};
  result.finding = describe(std::move(*again), result.id, judge, options.lowering);
  return result;
}

} // namespace lockstep
