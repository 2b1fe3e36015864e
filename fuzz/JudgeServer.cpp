#include "fuzz/JudgeServer.h"

#include "backends/Context.h"
#include "backends/CpuTime.h"
#include "fuzz/InputSearch.h"
#include "fuzz/Literals.h"
#include "fuzz/RemoteJudge.h"
#include "reference/Values.h"

using namespace mlir;
namespace json = llvm::json;

namespace lockstep {
namespace {

/// One program in this many also runs at -O2, which costs about twenty times as much.
constexpr uint64_t programsPerOptimized = 256;

json::Object answerOf(llvm::Expected<json::Value> answer) {
  if (!answer)
    return json::Object{{"error", textToJSON(llvm::toString(answer.takeError()))}};
  return json::Object{{"answer", std::move(*answer)}};
}

/// A pass on a generated program gets the time limit divided by this.
constexpr unsigned hastiness = 10;

/// Takes the CPU backend through most of its work.
constexpr StringLiteral sample = R"(
  func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
    %b = math.exp %a : tensor<2xf32>
    %c = arith.addf %a, %b : tensor<2xf32>
    return %c : tensor<2xf32>
  })";

class Server {
public:
  Server(const Toolchain &toolchain, Sequence sequence)
      : toolchain(toolchain), sequence(std::move(sequence)) {}

  std::string serve(StringRef text) {
    json::Value parsed = llvm::cantFail(json::parse(text));
    const json::Object &request = *parsed.getAsObject();
    StringRef kind = *request.getString("kind");
    if (kind == "devices")
      return toText(json::Value(answerOf(json::Value(describeVulkanDevices()))));
    // A context keeps every type and constant that it has seen, so it is renewed now and then.
    constexpr uint64_t programsPerContext = 20000;
    if (!context || programs > programsPerContext) {
      judges.clear();
      context = makeContext();
      programs = 0;
    }
    toolchain.opt = llvm::fromHex(*request.getString("opt"));
    chooseJudge();
    addsInterp = request.getBoolean("interprets") == true;
    return toText(json::Value(kind == "generate"  ? judgeGenerated(request)
                              : kind == "judge"   ? judgeCases(request)
                              : kind == "consult" ? answerOf(consult(request))
                              : kind == "run"     ? answerOf(run(request))
                                                  : answerOf(judge->describe(backendOf(request)))));
  }

  /// Does once what each new process would do first. It runs none of the code under test.
  void warmUp(bool preparesCpu) {
    // What a pass finds when it reads stray memory depends on the types that its context has seen.
    std::unique_ptr<MLIRContext> scratch = makeContext();
    for (size_t index = 0; index < 4 * sequence.lowerings.size(); ++index)
      std::ignore = llvm::expectedToOptional(parseModule(
          serializeModule(*sequence.at(index, {}, scratch.get()).program.module), scratch.get()));
    context = makeContext();
    for (Dialect *dialect : scratch->getLoadedDialects())
      context->getOrLoadDialect(dialect->getNamespace());
    chooseJudge();
    if (!preparesCpu)
      return;
    llvm::Expected<Backend &> cpu = judge->backend(Cpu);
    if (!cpu)
      return llvm::consumeError(cpu.takeError());
    OwningOpRef<ModuleOp> module = llvm::cantFail(parseModule(sample, context.get()));
    Type type = findFunction(*module, "f").getResultTypes().front();
    Prepared prepared = cpu->prepare(*module, {"f", {type}, {type}});
    if (auto *executable = std::get_if<0>(&prepared))
      llvm::consumeError(cpu->link(executable->get()));
  }

private:
  void chooseJudge() {
    judge = &judges.try_emplace(toolchain.opt, context.get(), toolchain).first->second;
  }

  static BackendKind backendOf(const json::Object &request) {
    return BackendKind(fieldOf<int>(request, "backend"));
  }

  Backends backendsOf(const json::Object &object) const {
    const json::Array &chosen = *object.getArray("backends");
    return {chosen[Interp] == true || addsInterp, chosen[Cpu] == true, chosen[Vulkan] == true};
  }

  /// The program must outlive the task.
  llvm::Expected<Task> taskOf(const json::Object &item, Program &program) {
    ++programs;
    program.name = llvm::fromHex(*item.getString("function"));
    if (llvm::Error error =
            parseModule(*item.getString("text"), context.get()).moveInto(program.module))
      return error;
    if (int seconds = fieldOf<int>(item, "seconds"))
      Worker::limitTime(seconds, Worker::Scope::Everything);
    return Task{&program,
                fieldOf<std::string>(item, "pipeline"),
                searchInputs(fieldOf<uint64_t>(item, "seed"), fieldOf<uint64_t>(item, "inputs"),
                             fieldOf<bool>(item, "patient")),
                backendsOf(item),
                fieldOf<bool>(item, "optimizes"),
                /*item=*/0,
                Scrutiny(fieldOf<int>(item, "scrutiny")),
                fieldOf<bool>(item, "frugal")};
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
    llvm::Expected<Facts> facts =
        Witness(*judge).answer(Question(fieldOf<int>(request, "question")), *task);
    if (!facts)
      return facts.takeError();
    json::Object answer;
    for (const auto &[name, fact] : *facts)
      answer[name] = textToJSON(fact);
    return answer;
  }

  json::Object judgeGenerated(const json::Object &request) {
    std::vector<FeatureSet> avoided;
    for (const std::vector<int> &features :
         fieldOf<std::vector<std::vector<int>>>(request, "avoided"))
      avoided.emplace_back(features.begin(), features.end());
    auto first = fieldOf<uint64_t>(request, "first");
    sequence.scripts.clear();
    for (auto [offset, hex] : llvm::enumerate(*request.getArray("scripts")))
      sequence.scripts[first + offset] = llvm::fromHex(*hex.getAsString());
    std::vector<Sequence::Item> items;
    for (uint64_t index = first, end = first + fieldOf<uint64_t>(request, "count"); index < end;
         ++index) {
      PhaseScope phase(Phase::Generation);
      items.push_back(sequence.at(index, avoided[index % avoided.size()], context.get()));
    }
    programs += items.size();
    // Generated programs are small, and a hang is reported only once it lasts the whole limit.
    Worker::limitTime(llvm::divideCeil(toolchain.timeoutSeconds, hastiness),
                      Worker::Scope::PipelineUnderTest);
    std::vector<Task> tasks;
    for (const Sequence::Item &item : items) {
      Backends backends = backendsOf(request);
      if (backends[Cpu] && (item.seed >> 16) % item.preset->programsPerShader != 0)
        backends[Vulkan] = false;
      tasks.push_back({&item.program, item.pipeline, searchInputs(item.seed, item.preset->inputs),
                       backends, item.seed % programsPerOptimized == 0, tasks.size(),
                       Scrutiny::Pass,
                       /*isFrugal=*/sequence.pipelines.custom.empty()});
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
  /// Those of other dialects do not: their pass may never have run.
  static void noteConverted(const Program &program, const Outcome &outcome,
                            llvm::DenseMap<Feature, uint32_t> &counts) {
    bool isStopped = outcome.verdict != Verdict::Ok && !outcome.counterexample;
    if (isStopped && outcome.op.empty())
      return;
    StringRef dialect = StringRef(outcome.op).split('.').first;
    Target target(*program.module);
    program.module.get().getBodyRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isStopped && placeOf(op->getLoc()) == outcome.place)
        return WalkResult::interrupt();
      if (!isStopped || op->getName().getDialectNamespace() == dialect)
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
  Judge *judge = nullptr;
  uint64_t programs = 0;
  bool addsInterp = false;
};

} // namespace

Worker startJudgeServer(const Limits &limits, const Toolchain &toolchain, const Sequence &sequence,
                        bool preparesCpu) {
  // Once here, and not in each process.
  registerAllPasses();
  // The keeper never leaves the constructor, so its copy of this lives on.
  Server server(toolchain, sequence);
  return {limits, [&] { return [&](StringRef request) { return server.serve(request); }; },
          [&] { server.warmUp(preparesCpu); }};
}

} // namespace lockstep
