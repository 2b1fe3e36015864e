#include "fuzz/RemoteJudge.h"

#include "backends/Context.h"
#include "backends/Rewrites.h"
#include "backends/outside/Tool.h"
#include "fuzz/JudgeServer.h"
#include "fuzz/Report.h"
#include "reference/Values.h"

using namespace mlir;
namespace json = llvm::json;

namespace lockstep {

static json::Value toJSON(const Backends &backends) { return json::Array(backends); }

static json::Value toJSON(const Case &item) {
  return json::Object{{"text", item.text},
                      {"function", llvm::toHex(item.function)},
                      {"pipeline", textToJSON(item.pipeline)},
                      {"seed", item.seed},
                      {"inputs", item.inputs},
                      {"optimizes", item.optimizes},
                      {"patient", item.isPatient},
                      {"scrutiny", int(item.scrutiny)},
                      {"seconds", item.seconds},
                      {"frugal", item.isFrugal},
                      {"backends", toJSON(item.backends)}};
}

namespace {

/// Saves each new worker a launch.
Toolchain withVersionsKnown(Toolchain toolchain) {
  for (const std::string &opt : toolchain.opts)
    Tool(opt, {}, toolchain.timeoutSeconds).version();
  return toolchain;
}

Outcome outcomeOf(const Death &death) {
  bool lacksMemory =
      llvm::any_of(std::array{"bad_alloc", "Allocation failed", "allocation failed"},
                   [&](StringRef sign) { return StringRef(death.cause).contains(sign); });
  if (death.backend.empty() && death.pass.empty())
    return {.verdict = Verdict::Unsupported,
            .message =
                "Lockstep itself failed on the program: " +
                (lacksMemory
                     ? "it needs more than the --memory; raise that, or make the program smaller"
                     : death.cause)};
  return {.verdict = death.timedOut ? Verdict::Timeout : Verdict::Crash,
          .message = death.cause,
          .backend = death.backend,
          .pass = death.pass,
          .pattern = shortPatternName(death.attempt.pattern),
          .crashSite = death.site,
          .place = {death.attempt.place.first, death.attempt.place.second}};
}

} // namespace

Case::Case(const Program &program, std::string pipeline)
    : text(serializeModule(*program.module)), function(program.name),
      pipeline(std::move(pipeline)) {}

RemoteJudge::RemoteJudge(const Toolchain &toolchain, const Limits &limits, const Sequence &sequence)
    : tools(withVersionsKnown(toolchain)),
      worker(startJudgeServer(limits, toolchain, sequence,
                              /*preparesCpu=*/!sequence.lowerings.empty())),
      spare(startJudgeServer(limits, toolchain, sequence, /*preparesCpu=*/false)),
      lowerings(sequence.lowerings.size()) {}

std::variant<std::string, Death> RemoteJudge::call(Worker &process, json::Object request) {
  request["opt"] = llvm::toHex(tools.opt);
  return process.call(toText(json::Value(std::move(request))));
}

/// How to ask about a range of programs.
struct RemoteJudge::Errand {
  Worker &process;
  /// Whether a crash of a pass under test, in a function that can be named, needs no second try.
  bool trustsSites;
  bool lacksInterp;
  std::function<json::Object(uint64_t first, uint64_t count)> request;
  std::function<void(const json::Object &)> onReply;
  std::function<void(uint64_t index, Outcome)> onDeath;
};

/// When the worker dies, the range is split around the program that it was at, or else in halves. A
/// death counts when its program is alone in a fresh worker. A backend's death also needs the
/// interpreter's word, since the lowered code may be what is wrong.
void RemoteJudge::divide(const Errand &errand, uint64_t first, uint64_t count) {
  if (count == 0)
    return;
  auto deliver = [&](const std::variant<std::string, Death> &reply, uint64_t index) {
    if (const auto *text = std::get_if<std::string>(&reply))
      return errand.onReply(*llvm::cantFail(json::parse(*text)).getAsObject());
    errand.onDeath(index, outcomeOf(std::get<Death>(reply)));
  };
  std::variant<std::string, Death> reply = call(errand.process, errand.request(first, count));
  if (std::holds_alternative<std::string>(reply))
    return deliver(reply, first);
  // The suspect goes first, while the next process is fresh. The others then share one.
  const Death &death = std::get<Death>(reply);
  uint64_t middle = count == 1 ? 0 : death.item.value_or(count / 2);
  bool isTrusted =
      errand.trustsSites && !death.site.empty() && !death.pass.empty() && death.backend.empty();
  bool addsInterp = errand.lacksInterp && !death.backend.empty();
  if (addsInterp || (count > 1 && !isTrusted)) {
    json::Object alone = errand.request(first + middle, 1);
    alone["interprets"] = addsInterp;
    reply = call(errand.process, std::move(alone));
  }
  divide(errand, first, middle);
  deliver(reply, first + middle);
  divide(errand, first + middle + 1, count - middle - 1);
}

std::vector<Outcome> RemoteJudge::judge(ArrayRef<Case> cases) { return judgeWith(worker, cases); }

std::vector<Outcome> RemoteJudge::judgeAside(ArrayRef<Case> cases) {
  return judgeWith(spare, cases);
}

Outcome RemoteJudge::judgeAfresh(const Case &item) {
  // What an outside compiler makes of the case is kept for the questions that follow.
  Worker &process = tools.opt.empty() ? spare : worker;
  process.restart();
  return std::move(judgeWith(process, item).front());
}

std::vector<Outcome> RemoteJudge::judgeWith(Worker &process, ArrayRef<Case> cases) {
  std::vector<Outcome> outcomes;
  Errand errand = {
      process,
      /*trustsSites=*/false,
      /*lacksInterp=*/llvm::any_of(cases, [](const Case &item) { return !item.backends[Interp]; }),
      [&](uint64_t first, uint64_t count) {
        return json::Object{{"kind", "judge"}, {"cases", json::Array(cases.slice(first, count))}};
      },
      [&](const json::Object &reply) {
        llvm::append_range(outcomes, fieldOf<std::vector<Outcome>>(reply, "outcomes"));
      },
      [&](uint64_t, Outcome outcome) { outcomes.push_back(std::move(outcome)); }};
  divide(errand, 0, cases.size());
  return outcomes;
}

BatchReport RemoteJudge::judgeGenerated(uint64_t first, uint64_t count,
                                        ArrayRef<FeatureSet> avoided, const Backends &backends,
                                        const Scripts &scripts) {
  BatchReport report;
  report.converted.resize(lowerings);
  json::Array features;
  for (const FeatureSet &each : avoided)
    features.push_back(json::Array(each));
  // A campaign replays each new finding in a fresh worker.
  Errand errand = {
      worker,
      /*trustsSites=*/true,
      /*lacksInterp=*/!backends[Interp],
      [&](uint64_t from, uint64_t size) {
        json::Array hexes;
        for (uint64_t index = from; index < from + size && !scripts.empty(); ++index)
          hexes.push_back(llvm::toHex(scripts.at(index)));
        return json::Object{{"kind", "generate"},
                            {"scripts", std::move(hexes)},
                            {"first", from},
                            {"count", size},
                            {"avoided", json::Array(features)},
                            {"backends", toJSON(backends)}};
      },
      [&](const json::Object &reply) {
        report.tally += fieldOf<Tally>(reply, "tally");
        report.coverage += fieldOf<Coverage>(reply, "coverage");
        for (const json::Value &failure : *reply.getArray("failures"))
          report.failures.push_back({fieldOf<uint64_t>(*failure.getAsObject(), "index"),
                                     fieldOf<Outcome>(*failure.getAsObject(), "outcome")});
        for (auto [table, pairs] : llvm::zip(
                 report.converted, fieldOf<std::vector<std::vector<uint64_t>>>(reply, "converted")))
          for (uint64_t pair : pairs)
            table[pair >> 32] += uint32_t(pair);
      },
      [&](uint64_t index, Outcome outcome) {
        report.failures.push_back({index, std::move(outcome)});
      }};
  divide(errand, first, count);
  return report;
}

template <typename Answer>
llvm::Expected<Answer> RemoteJudge::ask(json::Object request) {
  std::variant<std::string, Death> reply = call(worker, std::move(request));
  if (const auto *death = std::get_if<Death>(&reply))
    return llvm::createStringError(headline(outcomeOf(*death)));
  json::Value parsed = llvm::cantFail(json::parse(std::get<std::string>(reply)));
  if (std::optional<StringRef> error = parsed.getAsObject()->getString("error"))
    return llvm::createStringError(*error);
  return fieldOf<Answer>(*parsed.getAsObject(), "answer");
}

llvm::Expected<std::vector<std::string>> RemoteJudge::run(const Case &item, BackendKind backend) {
  return ask<std::vector<std::string>>(
      json::Object{{"kind", "run"}, {"case", item}, {"backend", int(backend)}});
}

llvm::Expected<std::string> RemoteJudge::describe(BackendKind backend) {
  return ask<std::string>(json::Object{{"kind", "describe"}, {"backend", int(backend)}});
}

llvm::Expected<std::vector<std::string>> RemoteJudge::listDevices() {
  return ask<std::vector<std::string>>(json::Object{{"kind", "devices"}});
}

llvm::Expected<Facts> RemoteJudge::consult(Question question, const Case &item) {
  return ask<Facts>(json::Object{{"kind", "consult"}, {"case", item}, {"question", int(question)}});
}

void RemoteJudge::restart() { worker.restart(); }

} // namespace lockstep
