#include "fuzz/check/Check.h"

#include "backends/Context.h"
#include "fuzz/Literals.h"
#include "fuzz/check/Excess.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr size_t inputsPerPart = 2048;
/// The parts of a large function share this many runs of an op, but each gets some inputs.
constexpr size_t opRunsPerFunction = 1 << 23;
constexpr size_t leastInputsPerPart = 128;
/// Parts are judged when this many wait, or this much text, so that memory does not grow with the
/// number of files.
constexpr size_t maxWaitingParts = 8192;
constexpr size_t maxWaitingBytes = 1 << 26;
/// LLVM at -O2 and SwiftShader take time in the square of a block's length. Past these sizes they
/// would only be blamed for a timeout.
constexpr size_t maxOptimizedOps = 1 << 12;
constexpr size_t maxOptimizedResults = 1 << 8;
constexpr size_t maxShaderOps = 1 << 17;

/// A parse error about what this MLIR lacks, rather than about the file.
bool isUnknownToUs(StringRef error) {
  return error.contains("is unknown") || error.contains("not found for custom op") ||
         error.contains("unregistered operation");
}

/// The SSA name at `column` of `line`, such as `%lhs`.
std::string nameAt(StringRef line, uint64_t column) {
  StringRef rest = line.substr(column - 1);
  if (column == 0 || !rest.starts_with("%"))
    return "";
  return rest.take_front(rest.find_first_of(":,) \t")).str();
}

class Checker {
public:
  Checker(const CheckOptions &options, JudgePool &judges)
      : options(options), judges(judges), reader(options.limits) {}

  void addFile(StringRef path) { add(reader.load(path, context.get())); }
  void addBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer) {
    add(reader.load(std::move(buffer), context.get()));
  }

  void add(llvm::Expected<TestFile> loaded) {
    if (!loaded)
      return report.errors.push_back(llvm::toString(loaded.takeError()));
    const TestFile &file = files.emplace_back(std::move(*loaded));
    for (const Section &section : file.sections) {
      waitingBytes += section.text.size();
      if (!section.module) {
        addUnparsed(file, section);
        continue;
      }
      SymbolTableCollection symbols;
      for (FunctionOpInterface function : section.functions())
        if (options.function.empty() || function.getName() == options.function)
          addFunction(file, section, isolate(function, symbols));
    }
    if (cases.size() < maxWaitingParts && waitingBytes < maxWaitingBytes)
      return;
    judgeWaiting();
    context = makeContext();
  }

  CheckReport finish() {
    judgeWaiting();
    for (const Result &result : report.results) {
      report.summary.tally += result.outcome.tally;
      ++report.summary.tally.programs;
      report.summary.countIfUnsupported(result.outcome);
    }
    return std::move(report);
  }

private:
  /// A function whose parts wait to be judged.
  struct Waiting {
    size_t result;
    const TestFile *file;
    const Section *section;
    Place place;
    uint64_t ops;
    size_t parts;
    std::optional<Excess> oversized;
    bool skipsVulkan;
  };

  void addUnparsed(const TestFile &file, const Section &section) {
    Place place = {section.errorPlace.line + section.lineOffset, section.errorPlace.column};
    if (!section.expectsError() && !isUnknownToUs(section.error))
      return report.errors.push_back(file.locate(section, section.errorPlace, section.error));
    std::string reason =
        section.expectsError() ? "the test expects an error: " + section.error : section.error;
    // The functions cannot be parsed, but they are listed all the same.
    SmallVector<StringRef> names;
    for (StringRef rest = section.text; rest.contains("func ");) {
      rest = rest.split("func ").second;
      rest.consume_front("private ");
      if (rest.consume_front("@"))
        names.push_back(rest.take_front(rest.find_first_of("( \n")));
    }
    for (StringRef name : names.empty() ? SmallVector<StringRef>{""} : names)
      if (options.function.empty() || name == options.function)
        report.results.push_back(
            {.file = file.name,
             .function = name.str(),
             .outcome = {.verdict = Verdict::Unsupported, .message = reason, .place = place}});
  }

  void addFunction(const TestFile &file, const Section &section, Program program) {
    if (!options.inputs.empty())
      if (llvm::Error error = pinInputs(program.function(), options.inputs))
        return report.errors.push_back(file.name + ": " + llvm::toString(std::move(error)));
    Place place = placeOf(program.function().getLoc());
    std::vector<std::string> ops = opNamesOf(program);
    std::vector<RunLine> runs = pipelinesFor(file, program, options);
    std::optional<Excess> oversized = findOversizedValue(*program.module);
    size_t inputs =
        std::clamp(opRunsPerFunction / (ops.size() + 1), leastInputsPerPart, inputsPerPart);
    std::vector<Case> parts;
    std::vector<uint64_t> partElements;
    bool skipsVulkan = false;
    for (const Program &part : splitIntoParts(std::move(program))) {
      Census census(*part.module);
      partElements.push_back(llvm::SaturatingMultiply(census.elements, inputs));
      Case &item = parts.emplace_back(part, "");
      item.seed = Choices::derive(options.seed, parts.size());
      item.inputs = inputs;
      item.backends = options.backends;
      item.optimizes =
          census.ops <= maxOptimizedOps && part.function().getNumResults() <= maxOptimizedResults;
      if (census.ops > maxShaderOps && (item.backends[Interp] || item.backends[Cpu]))
        skipsVulkan |= std::exchange(item.backends[Vulkan], false);
    }
    for (const RunLine &run : runs) {
      const Preset *preset = presetOf(run.pipeline);
      Result &result = report.results.emplace_back(Result{file.name,
                                                          parts.front().function,
                                                          preset ? preset->name.str() : "",
                                                          run.pipeline,
                                                          {},
                                                          ops});
      if (!run.refusal.empty()) {
        result.outcome = {.verdict = Verdict::Unsupported,
                          .message = run.refusal,
                          .place = {place.line + section.lineOffset, place.column}};
        continue;
      }
      waiting.push_back({report.results.size() - 1, &file, &section, place, ops.size(),
                         parts.size(), oversized, skipsVulkan});
      llvm::append_range(elements, partElements);
      for (const Case &part : parts)
        cases.emplace_back(part).pipeline = run.pipeline;
    }
  }

  void judgeWaiting() {
    const Toolchain toolchain = judges.front().toolchain();
    for (const std::string &opt :
         toolchain.opts.empty() ? ArrayRef(toolchain.opt) : ArrayRef(toolchain.opts)) {
      judges.run([&](RemoteJudge &judge) { judge.useOpt(opt); });
      std::vector<Outcome> outcomes = judges.judge(cases, elements);
      size_t part = 0;
      for (const Waiting &function : waiting) {
        Outcome outcome;
        for (size_t end = part + function.parts; part < end; ++part) {
          if (isFinding(outcomes[part].verdict) && !isFinding(outcome.verdict))
            report.failures.emplace_back(cases[part], outcomes[part]);
          if (outcomes[part].verdict == Verdict::Unsupported && !outcomes[part].pass.empty())
            report.declined.push_back(cases[part]);
          merge(outcome, std::move(outcomes[part]));
        }
        Result &result = report.results[function.result];
        if (toolchain.opts.size() > 1)
          result.compilers[opt] = nameOf(outcome.verdict);
        // The first finding speaks for all compilers; else the first `ok`.
        if (result.compilers.size() < 2 ||
            (!isFinding(result.outcome.verdict) && outcome.verdict != Verdict::Unsupported))
          result.outcome = std::move(outcome);
      }
    }
    for (const Waiting &function : waiting)
      locate(report.results[function.result], function);
    cases.clear();
    elements.clear();
    waitingBytes = 0;
    waiting.clear();
    files.clear();
  }

  /// Turns places in a section into lines of the file, and adds what is written there.
  static void locate(Result &result, const Waiting &function) {
    Outcome &outcome = result.outcome;
    uint64_t offset = function.section->lineOffset;
    outcome.tally.ops = function.ops;
    if (function.skipsVulkan)
      outcome.skipped.push_back(
          {"vulkan", "the function has more than " + grouped(maxShaderOps) + " ops"});
    // The passes ran all the same, and their faults count.
    if (function.oversized && outcome.verdict == Verdict::Unsupported && outcome.pass.empty()) {
      outcome.place = function.oversized->place;
      outcome.message = function.oversized->message;
    }
    if (outcome.place.line == 0)
      outcome.place = function.place;
    outcome.place.line += offset;
    result.sourceLine = function.file->line(outcome.place.line);
    bool isExpected = result.sourceLine.find("expected-error") != std::string::npos ||
                      function.file->line(outcome.place.line - 1).contains("expected-error");
    if (outcome.verdict == Verdict::InvalidIR && isExpected)
      outcome = {.verdict = Verdict::Unsupported,
                 .message = "the test expects an error: " + outcome.message,
                 .place = outcome.place,
                 .tally = outcome.tally};
    if (!outcome.counterexample)
      return;
    for (auto [index, argument] : llvm::enumerate(outcome.counterexample->arguments)) {
      std::string name =
          nameAt(function.file->line(argument.place.line + offset), argument.place.column);
      result.argumentNames.push_back(argument.place.line == 0 ? "(the repeated operand, varied)"
                                     : name.empty()           ? "%arg" + std::to_string(index)
                                                              : name);
    }
  }

  const CheckOptions &options;
  JudgePool &judges;
  TestFileReader reader;
  std::unique_ptr<MLIRContext> context = makeContext();
  std::deque<TestFile> files;
  std::vector<Case> cases;
  /// For each case, about how many elements its values have over all its inputs.
  std::vector<uint64_t> elements;
  size_t waitingBytes = 0;
  std::vector<Waiting> waiting;
  CheckReport report;
};

} // namespace

std::vector<RunLine> pipelinesFor(const TestFile &file, const Program &program,
                                  const CheckOptions &options) {
  if (!options.pipelines.custom.empty())
    return {{options.pipelines.adapt(options.pipelines.custom)}};
  std::vector<RunLine> runs;
  runs.reserve(options.lowerings.size());
  for (const Preset *preset : options.lowerings)
    runs.push_back({options.pipelines.forProgram(*preset, program)});
  if (!runs.empty())
    return runs;
  // A script can run any pass, and many passes of outside compilers run scripts.
  if (!file.runs.lines.empty() && Census(*program.module).has("transform"))
    return {{.refusal = "a transform script may write files or start programs, so its passes are "
                        "taken only from --pass-pipeline"}};
  for (RunLine run : file.runs.lines) {
    if (run.refusal.empty())
      run.pipeline = options.pipelines.adapt(run.pipeline);
    if (run.refusal.empty() && options.isLinked)
      if (llvm::Error error = checkPipeline(run.pipeline))
        run.refusal =
            "the RUN line cannot be followed: " + llvm::toString(std::move(error)) +
            "; correct it, or name the compiler that it is for with --opt or --load-pass-plugin";
    runs.push_back(run);
  }
  if (runs.empty())
    runs.push_back(
        {.refusal =
             "the file has no RUN line; name the passes with --lowering or --pass-pipeline"});
  return runs;
}

CheckReport checkFiles(ArrayRef<std::string> paths, const CheckOptions &options,
                       JudgePool &judges) {
  Checker checker(options, judges);
  for (const std::string &path : paths)
    checker.addFile(path);
  return checker.finish();
}

CheckReport checkBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer, const CheckOptions &options,
                        JudgePool &judges) {
  Checker checker(options, judges);
  checker.addBuffer(std::move(buffer));
  return checker.finish();
}

} // namespace lockstep
