// Both ends of the requests, which are JSON.
#include "fuzz/RemoteJudge.h"

#include "backends/Context.h"
#include "backends/CpuTime.h"
#include "backends/Rewrites.h"
#include "backends/outside/Tool.h"
#include "fuzz/InputSearch.h"
#include "fuzz/Literals.h"
#include "fuzz/Report.h"
#include "reference/Values.h"

#include <unistd.h>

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
                      {"backends", toJSON(item.backends)}};
}

namespace {

/// One program in this many also runs at -O2, which costs about twenty times as much.
constexpr uint64_t programsPerOptimized = 256;

/// Both ends are this program, so a message is known to be well-formed.
template <typename T>
T read(const json::Object &object, StringRef key) {
  T value{};
  json::Path::Root root;
  if (!fromJSON(*object.get(key), value, root))
    llvm::reportFatalInternalError(root.getError());
  return value;
}

Backends backendsOf(const json::Object &request) {
  const json::Array &chosen = *request.getArray("backends");
  return {chosen[Interp] == true, chosen[Cpu] == true, chosen[Vulkan] == true};
}

json::Object answerOf(llvm::Expected<json::Value> answer) {
  if (!answer)
    return json::Object{{"error", textToJSON(llvm::toString(answer.takeError()))}};
  return json::Object{{"answer", std::move(*answer)}};
}

/// Made once for all the workers that replace one.
std::unique_ptr<MLIRContext> spareContext;

void warmUp() { spareContext = makeContext(); }

/// The worker's end.
class Server {
public:
  Server(const Toolchain &toolchain, Sequence sequence)
      : toolchain(toolchain), sequence(std::move(sequence)) {}

  std::string serve(StringRef text) {
    json::Value parsed = llvm::cantFail(json::parse(text));
    const json::Object &request = *parsed.getAsObject();
    StringRef kind = *request.getString("kind");
    if (kind == "restart")
      _exit(0);
    if (kind == "devices")
      return toText(json::Value(answerOf(json::Value(describeVulkanDevices()))));
    // A context keeps every type and constant that it has seen, so it is renewed now and then.
    constexpr uint64_t programsPerContext = 20000;
    if (!context || programs > programsPerContext) {
      judges.clear();
      witnesses.clear();
      context = spareContext ? std::move(spareContext) : makeContext();
      programs = 0;
    }
    toolchain.opt = llvm::fromHex(*request.getString("opt"));
    if (kind == "consult")
      return toText(json::Value(answerOf(consult(request))));
    judge = &judges.try_emplace(toolchain.opt, context.get(), toolchain).first->second;
    return toText(json::Value(kind == "generate" ? judgeGenerated(request)
                              : kind == "judge"  ? judgeCases(request)
                              : kind == "run"    ? answerOf(run(request))
                                                 : answerOf(judge->describe(backendOf(request)))));
  }

private:
  static BackendKind backendOf(const json::Object &request) {
    return BackendKind(read<int>(request, "backend"));
  }

  /// The program must outlive the task.
  llvm::Expected<Task> taskOf(const json::Object &item, Program &program) {
    ++programs;
    program.name = llvm::fromHex(*item.getString("function"));
    if (llvm::Error error =
            parseModule(*item.getString("text"), context.get()).moveInto(program.module))
      return error;
    if (int seconds = read<int>(item, "seconds"))
      Worker::limitTime(seconds);
    return Task{&program,
                read<std::string>(item, "pipeline"),
                searchInputs(read<uint64_t>(item, "seed"), read<uint64_t>(item, "inputs"),
                             read<bool>(item, "patient")),
                backendsOf(item),
                read<bool>(item, "optimizes"),
                /*item=*/0,
                Scrutiny(read<int>(item, "scrutiny"))};
  }

  json::Object judgeCases(const json::Object &request) {
    const json::Array &cases = *request.getArray("cases");
    std::vector<Program> parsed(cases.size());
    std::vector<Task> tasks;
    std::vector<Outcome> outcomes(cases.size());
    for (auto [index, item] : llvm::enumerate(cases)) {
      Worker::enterItem(index);
      if (llvm::Expected<Task> task = taskOf(*item.getAsObject(), parsed[index]))
        tasks.emplace_back(std::move(*task)).item = index;
      else
        outcomes[index] = {.verdict = Verdict::Unsupported,
                           .message = llvm::toString(task.takeError())};
    }
    for (auto [task, outcome] : llvm::zip(tasks, judge->judge(tasks)))
      outcomes[task.item] = std::move(outcome);
    return json::Object{{"outcomes", outcomes}};
  }

  llvm::Expected<json::Value> run(const json::Object &request) {
    Program program;
    llvm::Expected<Task> task = taskOf(*request.getObject("case"), program);
    if (!task)
      return task.takeError();
    llvm::Expected<Results> results = judge->run(*task, backendOf(request));
    if (!results)
      return results.takeError();
    return printResults(*results);
  }

  llvm::Expected<json::Value> consult(const json::Object &request) {
    Program program;
    llvm::Expected<Task> task = taskOf(*request.getObject("case"), program);
    if (!task)
      return task.takeError();
    Witness &witness = witnesses.try_emplace(toolchain.opt, context.get(), toolchain).first->second;
    llvm::Expected<Facts> facts = witness.answer(Question(read<int>(request, "question")), *task);
    if (!facts)
      return facts.takeError();
    json::Object answer;
    for (const auto &[name, fact] : *facts)
      answer[name] = textToJSON(fact);
    return answer;
  }

  json::Object judgeGenerated(const json::Object &request) {
    std::vector<FeatureSet> avoided;
    for (const std::vector<int> &features : read<std::vector<std::vector<int>>>(request, "avoided"))
      avoided.emplace_back(features.begin(), features.end());
    auto first = read<uint64_t>(request, "first");
    sequence.scripts.clear();
    for (auto [offset, hex] : llvm::enumerate(*request.getArray("scripts")))
      sequence.scripts[first + offset] = llvm::fromHex(*hex.getAsString());
    std::vector<Sequence::Item> items;
    for (uint64_t index = first, end = first + read<uint64_t>(request, "count"); index < end;
         ++index) {
      PhaseScope phase(Phase::Generation);
      items.push_back(sequence.at(index, avoided[index % avoided.size()], context.get()));
    }
    programs += items.size();
    std::vector<Task> tasks;
    for (const Sequence::Item &item : items) {
      Backends backends = backendsOf(request);
      if (backends[Cpu] && (item.seed >> 16) % item.preset->programsPerShader != 0)
        backends[Vulkan] = false;
      tasks.push_back({&item.program, item.pipeline, searchInputs(item.seed, item.preset->inputs),
                       backends, item.seed % programsPerOptimized == 0, tasks.size()});
    }

    Tally tally;
    CoverageCounter coverage;
    json::Array failures;
    std::vector<llvm::DenseMap<Feature, uint32_t>> converted(avoided.size());
    for (auto [offset, outcome] : llvm::enumerate(judge->judge(tasks))) {
      tally += outcome.tally;
      coverage.add(items[offset].preset->name, items[offset].program, outcome);
      if (outcome.verdict != Verdict::Ok)
        failures.push_back(json::Object{{"index", first + offset}, {"outcome", outcome}});
      noteConverted(items[offset].program, outcome, converted[(first + offset) % converted.size()]);
    }
    json::Array counts;
    for (const auto &table : converted) {
      json::Array pairs;
      for (auto [feature, count] : table)
        pairs.push_back(uint64_t(feature) << 32 | count);
      counts.push_back(std::move(pairs));
    }
    return json::Object{{"tally", tally},
                        {"failures", std::move(failures)},
                        {"converted", std::move(counts)},
                        {"coverage", coverage.finish()}};
  }

  /// A conversion works in order, so the ops before one that it declines count as converted too.
  static void noteConverted(const Program &program, const Outcome &outcome,
                            llvm::DenseMap<Feature, uint32_t> &counts) {
    bool isDeclined = outcome.verdict == Verdict::Unsupported;
    if (isDeclined && outcome.op.empty())
      return;
    Target target(*program.module);
    program.module.get().getBodyRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isDeclined && placeOf(op->getLoc()) == outcome.place)
        return WalkResult::interrupt();
      for (Feature feature : target.featuresOf(op).all())
        ++counts[feature];
      return WalkResult::advance();
    });
  }

  Toolchain toolchain;
  Sequence sequence;
  std::unique_ptr<MLIRContext> context;
  /// By compiler; `judge` is the one for the request at hand.
  std::map<std::string, Judge> judges;
  std::map<std::string, Witness> witnesses;
  Judge *judge = nullptr;
  uint64_t programs = 0;
};

/// Saves each new worker a launch.
const Toolchain &withVersionsKnown(const Toolchain &toolchain) {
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
      worker(
          limits,
          [&]() -> Worker::Handler {
            return [server = std::make_shared<Server>(toolchain, sequence)](StringRef request) {
              return server->serve(request);
            };
          },
          warmUp),
      lowerings(sequence.lowerings.size()) {}

std::variant<std::string, Death> RemoteJudge::call(json::Object request) {
  request["opt"] = llvm::toHex(tools.opt);
  return worker.call(toText(json::Value(std::move(request))));
}

/// Asks about a range of programs. When the worker dies, the range is split around the program that
/// it was at, or else in halves. A death counts when its program is alone in a fresh worker, or,
/// with `trustsSites`, when a pass under test crashed in a function that can be named.
void RemoteJudge::divide(uint64_t first, uint64_t count, bool trustsSites,
                         function_ref<json::Object(uint64_t, uint64_t)> request,
                         function_ref<void(const json::Object &)> onReply,
                         function_ref<void(uint64_t, Outcome)> onDeath) {
  if (count == 0)
    return;
  auto deliver = [&](const std::variant<std::string, Death> &reply, uint64_t index) {
    if (const auto *text = std::get_if<std::string>(&reply))
      return onReply(*llvm::cantFail(json::parse(*text)).getAsObject());
    onDeath(index, outcomeOf(std::get<Death>(reply)));
  };
  std::variant<std::string, Death> reply = call(request(first, count));
  if (count == 1 || std::holds_alternative<std::string>(reply))
    return deliver(reply, first);
  // The suspect goes first, while the next process is fresh. The others then share one.
  const Death &death = std::get<Death>(reply);
  uint64_t middle = death.item.value_or(count / 2);
  if (!trustsSites || death.site.empty() || death.pass.empty() || !death.backend.empty())
    reply = call(request(first + middle, 1));
  divide(first, middle, trustsSites, request, onReply, onDeath);
  deliver(reply, first + middle);
  divide(first + middle + 1, count - middle - 1, trustsSites, request, onReply, onDeath);
}

std::vector<Outcome> RemoteJudge::judge(ArrayRef<Case> cases) {
  std::vector<Outcome> outcomes;
  divide(
      0, cases.size(), /*trustsSites=*/false,
      [&](uint64_t first, uint64_t count) {
        return json::Object{{"kind", "judge"}, {"cases", json::Array(cases.slice(first, count))}};
      },
      [&](const json::Object &reply) {
        llvm::append_range(outcomes, read<std::vector<Outcome>>(reply, "outcomes"));
      },
      [&](uint64_t, Outcome outcome) { outcomes.push_back(std::move(outcome)); });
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
  divide(
      first, count, /*trustsSites=*/true,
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
        report.tally += read<Tally>(reply, "tally");
        report.coverage += read<Coverage>(reply, "coverage");
        for (const json::Value &failure : *reply.getArray("failures"))
          report.failures.push_back({read<uint64_t>(*failure.getAsObject(), "index"),
                                     read<Outcome>(*failure.getAsObject(), "outcome")});
        for (auto [table, pairs] : llvm::zip(
                 report.converted, read<std::vector<std::vector<uint64_t>>>(reply, "converted")))
          for (uint64_t pair : pairs)
            table[pair >> 32] += uint32_t(pair);
      },
      [&](uint64_t index, Outcome outcome) {
        report.failures.push_back({index, std::move(outcome)});
      });
  return report;
}

template <typename Answer>
llvm::Expected<Answer> RemoteJudge::ask(json::Object request) {
  std::variant<std::string, Death> reply = call(std::move(request));
  if (const auto *death = std::get_if<Death>(&reply))
    return llvm::createStringError(headline(outcomeOf(*death)));
  json::Value parsed = llvm::cantFail(json::parse(std::get<std::string>(reply)));
  if (std::optional<StringRef> error = parsed.getAsObject()->getString("error"))
    return llvm::createStringError(*error);
  return read<Answer>(*parsed.getAsObject(), "answer");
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

void RemoteJudge::restart() { worker.call(R"({"kind":"restart"})"); }

} // namespace lockstep
