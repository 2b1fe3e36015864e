#include "fuzz/conform/Verifier.h"

#include "backends/Context.h"
#include "backends/outside/Spelling.h"
#include "oracles/Program.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

#include <atomic>
#include <thread>

using namespace mlir;

namespace lockstep::conform {
namespace {

constexpr size_t textsPerModule = 4096;
/// MLIR reports the first error of every function, so three rounds do: the verifier's, the passes'
/// and one without errors. More are needed for errors of the parser, which stops at the first.
constexpr unsigned maxRounds = 8;

/// What `mlir-opt` would print to standard error.
std::string compileLinked(MLIRContext *context, StringRef pipeline, StringRef text) {
  Worker::enterPass("the verifier");
  std::string log;
  llvm::raw_string_ostream stream(log);
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      stream << "-:" << placeOf(diagnostic.getLocation()).line << ":1: error: " << diagnostic
             << '\n';
    return success();
  });
  FailureOr<OpPassManager> passes = parsePassPipeline(pipeline, stream);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, context);
  if (module && succeeded(passes)) {
    PassManager manager(context);
    static_cast<OpPassManager &>(manager) = std::move(*passes);
    if (succeeded(manager.run(*module)))
      return "";
  }
  Worker::enterPass("");
  return log + "\n";
}

} // namespace

struct Verifier::Log {
  bool isAccepted = false;
  std::string text;
  std::optional<CompileFailure> death;

  /// Calls `visit` with the line and the message of each error.
  void forEachError(function_ref<void(unsigned, StringRef)> visit) const {
    for (StringRef entry : llvm::split(text, '\n')) {
      auto [place, message] = entry.split(": error: ");
      unsigned line = 0;
      if (!message.empty() && !place.rsplit(':').first.rsplit(':').second.getAsInteger(10, line))
        visit(line, message.rtrim());
    }
  }
};

Verifier::Verifier(const Toolchain &toolchain, const Limits &limits, unsigned jobs)
    : toolchain(toolchain), jobs(jobs) {
  if (!toolchain.opt.empty()) {
    version = tool.emplace(toolchain.opt, toolchain.plugins, toolchain.timeoutSeconds).version();
    return;
  }
  for (unsigned job = 0; job < jobs; ++job)
    workers.emplace_back(limits, []() -> Worker::Handler {
      return [context = std::shared_ptr(makeContext())](StringRef request) {
        auto [pipeline, text] = request.split('\n');
        return compileLinked(context.get(), pipeline, text);
      };
    });
}

std::string Verifier::spell(std::string text) const { return respell(std::move(text), version); }

std::string Verifier::describe() const {
  if (!tool)
    return "MLIR " LLVM_VERSION_STRING;
  return toolchain.opt + (version.empty() ? "" : ", " + version);
}

Verifier::Log Verifier::run(const std::string &text, StringRef pipeline, unsigned job) {
  if (tool) {
    std::vector<std::string> flags = {"--mlir-disable-threading",
                                      "--mlir-print-op-on-diagnostic=false",
                                      ("--pass-pipeline=" + pipeline).str()};
    for (const std::string &plugin : toolchain.plugins)
      flags.push_back("--load-pass-plugin=" + plugin);
    Tool::Launch launch = tool->launch(flags, spell(text));
    return {!launch.death && !launch.output.empty(), std::move(launch.log), launch.death};
  }
  std::variant<std::string, Death> reply = workers[job].call((pipeline + "\n" + text).str());
  if (auto *death = std::get_if<Death>(&reply))
    return {.death =
                CompileFailure{death->timedOut ? CompileFailure::TimedOut : CompileFailure::Crashed,
                               death->cause}};
  return {std::get<std::string>(reply).empty(), std::get<std::string>(reply)};
}

std::vector<Answer> Verifier::askApart(ArrayRef<std::string> texts, StringRef pipeline,
                                       unsigned job) {
  std::vector<Answer> answers;
  if (tool) {
    auto all = llvm::map_to_vector(
        texts, [&](const std::string &text) { return Tool::Job{spell(text), pipeline.str()}; });
    for (Tool::Answer &each : tool->run(all))
      answers.push_back(each.output.empty() ? Answer(std::move(each.failure)) : std::nullopt);
    return answers;
  }
  for (const std::string &text : texts) {
    Log log = run(text, pipeline, job);
    Answer &answer = answers.emplace_back(log.death);
    log.forEachError([&](unsigned, StringRef message) {
      if (!answer)
        answer = {.message = message.str()};
    });
    if (!answer && !log.isAccepted)
      answer = {.message = "it failed without a message"};
  }
  return answers;
}

/// Takes out the texts that have errors, until the rest pass.
void Verifier::askTogether(ArrayRef<std::string> texts, StringRef pipeline, unsigned job,
                           MutableArrayRef<Answer> answers) {
  auto open = llvm::to_vector(llvm::seq(texts.size()));
  for (unsigned round = 0; round < maxRounds && !open.empty(); ++round) {
    std::string module;
    std::vector<size_t> lastLines;
    for (size_t lines = 0; size_t index : open) {
      module += texts[index];
      lastLines.push_back(lines += StringRef(texts[index]).count('\n'));
    }
    Log log = run(module, pipeline, job);
    if (log.isAccepted)
      return;
    log.forEachError([&](unsigned line, StringRef message) {
      size_t at = llvm::lower_bound(lastLines, line) - lastLines.begin();
      if (line > 0 && at < open.size() && !answers[open[at]])
        answers[open[at]] = {.message = message.str()};
    });
    llvm::erase_if(open, [&](size_t index) { return answers[index].has_value(); });
    if (open.size() == lastLines.size())
      break;
  }
  auto rest = llvm::map_to_vector(open, [&](size_t index) { return texts[index]; });
  for (auto [index, answer] : llvm::zip(open, askApart(rest, pipeline, job)))
    answers[index] = answer;
}

std::vector<Answer> Verifier::ask(ArrayRef<std::string> texts, StringRef pipeline) {
  std::vector<Answer> answers(texts.size());
  std::atomic<size_t> next = 0;
  auto work = [&](unsigned job) {
    for (size_t first = 0; (first = next.fetch_add(textsPerModule)) < texts.size();)
      askTogether(texts.drop_front(first).take_front(textsPerModule), pipeline, job,
                  MutableArrayRef(answers).drop_front(first));
  };
  std::vector<std::jthread> threads;
  threads.reserve(jobs);
  for (unsigned job = 0; job < jobs; ++job)
    threads.emplace_back(work, job);
  threads.clear();
  return answers;
}

} // namespace lockstep::conform
