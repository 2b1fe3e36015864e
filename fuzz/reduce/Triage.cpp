#include "fuzz/reduce/Triage.h"

#include "fuzz/Compilers.h"
#include "fuzz/reduce/Cause.h"

#include "llvm/Support/FileSystem.h"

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
           .compilers = compareCompilers(judge, Case(failure.program, failure.pipeline)),
           .id = id,
           .type = typeNameOf(root)},
          makeReproducer(failure.program, failure.pipeline, outcome, judge)};
}

Outcome outcomeOfCanonicalizing(const Failure &failure, RemoteJudge &judge) {
  Case item = caseOf(failure.program, "builtin.module(canonicalize)", failure);
  item.backends = {true, false, false};
  item.scrutiny = Scrutiny::Reduced;
  item.seconds = 1;
  item.isFrugal = true;
  item.isPatient = failure.outcome.counterexample.has_value();
  return std::move((isDeath(failure.outcome) ? judge.judgeAside(item) : judge.judge(item)).front());
}

/// Many passes run the folders and the canonicalization patterns. A fault in those has one id,
/// whichever pass met it.
std::string idOf(const Failure &failure, llvm::StringRef lowering, RemoteJudge &judge) {
  const Outcome &own = failure.outcome;
  bool isRecognizable = own.counterexample
                            ? !own.pattern.empty() && familyOf(own.pattern) != "folder"
                            : !signOf(own).empty();
  if (isRecognizable && judge.toolchain().opt.empty() && own.pass != "canonicalize")
    if (Outcome plain = outcomeOfCanonicalizing(failure, judge);
        plain.verdict == own.verdict && signOf(plain) == signOf(own) &&
        (!own.counterexample || plain.pattern == own.pattern))
      return causeOf(lowering, failure.program, plain);
  return causeOf(lowering, failure.program, own);
}

/// Gives `result` its id and sites. Gives nothing if the cause is known.
std::optional<Failure> reduce(const Failure &failure, RemoteJudge &judge,
                              const TriageOptions &options, Triage &result) {
  Reducer reducer(failure.clone(), judge, options.isCancelled);
  reducer.onProgress = [&] { options.onProgress(reducer.best()); };
  reducer.shrinkOps();
  // The same op on the types that it came with, with the symptom that it came with.
  result.sites.emplace_back(siteOf(reducer.best()).first, symptomOf(failure.outcome));
  // And with the operands that it came with, which may all have been constants.
  mlir::Operation *root = rootOf(reducer.best().program, reducer.best().outcome);
  if (mlir::Operation *original = opAt(failure.program, placeOf(root->getLoc()));
      original && original->getName() == root->getName())
    if (Feature kind = Target(*failure.program.module).featuresOf(original).kind;
        !isOfKind(kind, result.sites.back().first))
      result.sites.emplace_back(kind, symptomOf(failure.outcome));
  reducer.simplifyTypes();
  result.sites.push_back(siteOf(reducer.best()));
  result.id = idOf(reducer.best(), options.lowering, judge);
  if (options.isKnown(result.id))
    return std::nullopt;
  reducer.polish();
  return reducer.best().clone();
}

bool isAlike(const Outcome &a, const Outcome &b) {
  return a.verdict == b.verdict && a.pass == b.pass;
}

/// An outside compiler costs a launch for every few candidates. So a fault that the linked passes
/// have too is reduced with those, and only the result goes back to it.
std::optional<Triage> triageWithLinked(const Failure &failure, RemoteJudge &judge,
                                       TriageOptions options) {
  Triage result;
  std::optional<Failure> reduced;
  {
    UsingOpt linked(judge, "");
    Failure twin = Reducer(failure.clone(), judge, options.isCancelled).best().clone();
    Case item(twin.program, twin.pipeline);
    item.backends = backendsShowing(twin.outcome);
    twin.outcome = std::move(judge.judge(item).front());
    if (!isAlike(twin.outcome, failure.outcome) || twin.outcome.place != failure.outcome.place)
      return std::nullopt;
    options.onProgress = [](const Failure &) {};
    reduced = reduce(twin, judge, options, result);
  }
  if (!reduced)
    return result;
  std::optional<Failure> again = replay(*reduced, judge, options.backends, /*isHasty=*/true);
  if (!again || !isAlike(again->outcome, reduced->outcome))
    return std::nullopt;
  result.finding = describe(std::move(*again), result.id, judge, options.lowering);
  return result;
}

} // namespace

llvm::Error saveFinding(Finding &finding, const std::string &folder) {
  for (const auto &[suffix, text] : llvm::reverse(finding.files)) {
    finding.result.file = finding.result.reproducer =
        llvm::join_items("", folder, "/", finding.result.id, suffix);
    if (std::error_code error = llvm::sys::fs::create_directories(folder, /*IgnoreExisting=*/true,
                                                                  llvm::sys::fs::all_all))
      return llvm::createFileError(folder, error);
    if (llvm::Error error = writeFile(finding.result.file, text))
      return error;
  }
  return llvm::Error::success();
}

Outcome unrepeated(const Outcome &outcome) {
  return {.verdict = Verdict::Unsupported,
          .message = "a failure did not happen again in a fresh process: " + headline(outcome)};
}

Triage triage(const Failure &failure, RemoteJudge &judge, const TriageOptions &options) {
  if (!judge.toolchain().opt.empty() && failure.outcome.verdict != Verdict::Timeout)
    if (std::optional<Triage> result = triageWithLinked(failure, judge, options))
      return std::move(*result);
  Triage result;
  std::optional<Failure> reduced = reduce(failure, judge, options, result);
  if (!reduced)
    return result;
  std::optional<Failure> again = replay(*reduced, judge, options.backends);
  if (!again)
    again = replay(failure, judge, options.backends);
  if (!again)
    return {};
  // A fault that comes and goes may show its pattern only now.
  if (reduced->outcome.pattern.empty() && !again->outcome.pattern.empty()) {
    result.id = idOf(*again, options.lowering, judge);
    result.sites = {siteOf(*again)};
    if (options.isKnown(result.id))
      return result;
  }
  result.finding = describe(std::move(*again), result.id, judge, options.lowering);
  return result;
}

} // namespace lockstep
