#include "fuzz/conform/Conform.h"

#include "backends/Context.h"
#include "fuzz/check/LitText.h"
#include "fuzz/conform/ProbeText.h"
#include "fuzz/conform/Targets.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir;

namespace lockstep::conform {
namespace {

constexpr StringRef noPasses = "builtin.module()";
constexpr StringRef acceptsIllegal = "accepts-illegal";
constexpr StringRef rejectsLegal = "rejects-legal";

/// The probe by itself, named after its operator.
std::string aloneOf(const Probe &probe) { return textOf(probe, probe.definition->name); }

std::string litTestOf(const Probe &probe, const Difference &difference, StringRef pipeline,
                      bool isLegal, const Verifier &verifier) {
  bool hasOurOps = probe.form == Form::Spirv && !verifier.isOutside();
  const Difference::Case &first = difference.cases.front();
  return ("// RUN: " + Twine(isLegal ? "" : "not ") +
          (hasOurOps ? "lockstep-opt" : optToolFor(pipeline)) + " %s" +
          (pipeline == noPasses ? "" : " --pass-pipeline=" + shellQuoted(pipeline)) + "\n// " +
          difference.verdict + ": TOSA 1.0 " + (isLegal ? "allows " : "forbids ") + difference.op +
          " " + first.signature + (first.target.empty() ? "" : " under " + first.target) + "\n" +
          verifier.spell(aloneOf(probe)))
      .str();
}

/// Gathers cases into differences.
class Groups {
public:
  explicit Groups(const Verifier &verifier) : verifier(verifier) {}

  /// `difference` has one case, which is about `probe`.
  void add(const Probe &probe, Difference difference, StringRef pipeline, bool isLegal) {
    auto [entry, isNew] =
        found.try_emplace({probe.definition, difference.verdict, difference.aspect}, difference);
    if (isNew)
      entry->second.file = litTestOf(probe, difference, pipeline, isLegal, verifier);
    else
      entry->second.cases.push_back(std::move(difference.cases.front()));
  }

  std::vector<Difference> finish() {
    auto all = llvm::make_second_range(found);
    return {std::move_iterator(all.begin()), std::move_iterator(all.end())};
  }

private:
  const Verifier &verifier;
  std::map<std::tuple<const tosaops::Operator *, std::string, std::string>, Difference> found;
};

/// Without the place in a buffer that the user never saw.
std::string reasonOf(const CompileFailure &failure) {
  auto [whole, reason] = StringRef(failure.message).rsplit("error: ");
  return (reason.empty() ? whole : reason).str();
}

StringRef aspectOf(const Probe &probe) { return probe.variesRank ? "rank" : "types"; }

class Examination {
public:
  Examination(Form form, Verifier &verifier) : form(form), verifier(verifier), groups(verifier) {
    subject.name = form == Form::Tosa ? "tosa" : "spirv-tosa";
    subject.owner = form == Form::Spirv && !verifier.isOutside() ? "Lockstep" : verifier.describe();
  }

  Subject run() {
    if (!findValidation() || !findOperators())
      return std::move(subject);
    std::vector<Question> first;
    first.reserve(probes.size());
    for (const Probe &probe : probes)
      first.push_back({&probe, probe.signature != nullptr});
    std::vector<bool> isRight = ask(first, fullTarget);

    std::map<unsigned, std::vector<Question>> byTarget;
    for (auto [probe, wasRight] : llvm::zip(probes, isRight)) {
      if (form != Form::Tosa || !probe.signature || probe.variesRank || !wasRight)
        continue;
      Edges edges = edgesOf(probe);
      for (unsigned target : edges.allowing)
        byTarget[target].push_back({&probe, true});
      for (unsigned target : edges.forbidding)
        byTarget[target].push_back({&probe, false});
    }
    for (const auto &[target, questions] : byTarget)
      ask(questions, target);
    subject.differences = groups.finish();
    return std::move(subject);
  }

private:
  struct Question {
    const Probe *probe;
    bool isLegal;
  };

  std::string pipelineFor(unsigned target) const {
    return form == Form::Tosa ? validationsFor(target)[validation] : noPasses.str();
  }

  /// Finds the pipeline that the compiler runs on an empty module.
  bool findValidation() {
    for (validation = 0; validation < validationsFor(fullTarget).size(); ++validation) {
      Answer answer = verifier.askApart(std::string("module {}\n"), pipelineFor(fullTarget))[0];
      if (!answer)
        return true;
      subject.absence =
          (form == Form::Tosa ? "it cannot validate TOSA 1.0: " : "it does not run: ") +
          reasonOf(*answer);
    }
    return false;
  }

  /// Lists the probes of the operators that the compiler knows.
  bool findOperators() {
    std::vector<std::vector<Probe>> lists;
    std::vector<std::string> samples;
    for (const tosaops::Operator *definition : operatorsOf(form))
      samples.push_back(aloneOf(lists.emplace_back(probesOf(*definition, form)).front()));
    for (auto [list, answer] : llvm::zip(lists, verifier.askApart(samples, noPasses))) {
      // An error of the parser says nothing about the verifier.
      StringRef error = answer ? StringRef(answer->message) : "";
      bool isKnown = !error.contains("custom op '") && !error.starts_with("expected ");
      (isKnown ? subject.ops : subject.missingOps).push_back(opNameOf(*list[0].definition, form));
      if (isKnown)
        llvm::move(list, std::back_inserter(probes));
    }
    subject.absence = probes.empty() ? "it has none of these ops" : "";
    return !probes.empty();
  }

  static bool agrees(const Question &question, const Answer &answer) {
    return question.isLegal ? !answer : answer && answer->kind == CompileFailure::Declined;
  }

  /// Returns which answers were right. A wrong one counts once the probe has had it alone too.
  std::vector<bool> ask(ArrayRef<Question> questions, unsigned target) {
    std::string pipeline = pipelineFor(target);
    std::vector<std::string> texts;
    for (auto [index, question] : llvm::enumerate(questions)) {
      texts.push_back(textOf(*question.probe, "p" + std::to_string(index)));
      ++subject.combinations;
      subject.legalCombinations += question.isLegal;
    }
    std::vector<size_t> suspects;
    std::vector<Answer> answers = verifier.ask(texts, pipeline);
    for (size_t index : llvm::seq(questions.size()))
      if (!agrees(questions[index], answers[index]))
        suspects.push_back(index);

    std::vector<bool> isRight(questions.size(), true);
    auto alone = llvm::map_to_vector(
        suspects, [&](size_t index) { return aloneOf(*questions[index].probe); });
    for (auto [index, answer] : llvm::zip(suspects, verifier.askApart(alone, pipeline))) {
      const auto &[probe, isLegal] = questions[index];
      isRight[index] = agrees(questions[index], answer);
      if (isRight[index])
        continue;
      StringRef verdict = !answer                                    ? acceptsIllegal
                          : answer->kind == CompileFailure::Declined ? rejectsLegal
                          : answer->kind == CompileFailure::TimedOut ? nameOf(Verdict::Timeout)
                                                                     : nameOf(Verdict::Crash);
      bool isFull = target == fullTarget;
      groups.add(*probe,
                 {.op = opNameOf(*probe->definition, form),
                  .function = probe->definition->name.str(),
                  .verdict = verdict.str(),
                  .aspect = isFull ? aspectOf(*probe).str() : "target",
                  .pass = form == Form::Tosa ? "tosa-validate" : "",
                  .cases = {{describe(*probe), isFull ? "" : describeTarget(target),
                             answer ? answer->message : ""}}},
                 pipeline, isLegal);
    }
    return isRight;
  }

  Form form;
  Verifier &verifier;
  Groups groups;
  Subject subject;
  size_t validation = 0;
  std::vector<Probe> probes;
};

} // namespace

Subject examineVerifier(Form form, Verifier &verifier) { return Examination(form, verifier).run(); }

Subject examineLowering(const Preset &preset, const PipelineChoice &choice, Verifier &verifier,
                        JudgePool &judges) {
  bool isOurs = choice.implementation == Implementation::Lockstep;
  Subject subject = {.name = choice.custom.empty() ? preset.name.str() : "pipeline",
                     .isLowering = true,
                     .owner = isOurs && !verifier.isOutside() ? "Lockstep" : verifier.describe()};
  std::unique_ptr<MLIRContext> context = makeContext();
  std::vector<Probe> probes;
  std::vector<Case> cases;
  for (const tosaops::Operator *definition : operatorsOf(Form::Tosa)) {
    subject.ops.push_back(opNameOf(*definition, Form::Tosa));
    for (const Probe &probe : legalProbesOf(*definition, Form::Tosa)) {
      // What the dialect itself rejects is the verifier's difference.
      Program program = {
          llvm::expectedToOptional(parseModule(aloneOf(probe), context.get())).value_or(nullptr),
          definition->name.str()};
      if (!program.module)
        continue;
      probes.push_back(probe);
      Case &item = cases.emplace_back(program, choice.forProgram(preset, program));
      item.backends = {};
      item.scrutiny = Scrutiny::Pass;
    }
  }
  if (Answer answer = verifier.askApart(std::string("module {}\n"), cases.front().pipeline)[0])
    return {subject.name, true, subject.owner,
            "it cannot run " + cases.front().pipeline + ": " + reasonOf(*answer)};

  std::vector<Outcome> outcomes = judges.judge(cases);
  Groups groups(verifier);
  for (auto [probe, item, outcome] : llvm::zip(probes, cases, outcomes))
    // No backend runs, so without a pass to blame the function was compiled.
    if (isFinding(outcome.verdict) || !outcome.pass.empty())
      groups.add(probe,
                 {.op = opNameOf(*probe.definition, Form::Tosa),
                  .function = probe.definition->name.str(),
                  .verdict = nameOf(outcome.verdict).str(),
                  .aspect = aspectOf(probe).str(),
                  .pass = outcome.pass,
                  .cases = {{describe(probe), "", outcome.message}}},
                 item.pipeline, /*isLegal=*/true);
  subject.combinations = subject.legalCombinations = cases.size();
  subject.differences = groups.finish();
  return subject;
}

} // namespace lockstep::conform
