#include "fuzz/check/RunLines.h"

#include "backends/Pipeline.h"

#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace lockstep {
namespace {

/// Substitutions can double a line at each level.
constexpr size_t maxCommandSize = 1 << 16;
constexpr size_t maxDirectives = 4096;

/// Flags of `mlir-opt` that do not change what the passes do.
constexpr std::array<StringRef, 11> inertFlags = {"allow-unregistered-dialect",
                                                  "verify-diagnostics",
                                                  "verify-each",
                                                  "verify-roundtrip",
                                                  "emit-bytecode",
                                                  "no-implicit-module",
                                                  "dump-pass-pipeline",
                                                  "output-split-marker",
                                                  "debug",
                                                  "debug-only",
                                                  "split-input-file"};

/// Parts of the names of the passes, pipelines and options that can read or write a file or start a
/// program, or that run the passes which a script names. They count anywhere in a pipeline, since
/// options can hold pipelines too. `mlir-opt` has some more than the linked MLIR.
constexpr std::array<StringRef, 9> unsafePasses = {"snapshot-op-locations",
                                                   "gpu-module-to-binary",
                                                   "gpu-lower-to-",
                                                   "gpu-triple",
                                                   "test-lower-to-nvvm",
                                                   "test-vulkan-runner-pipeline",
                                                   "transform-interpreter",
                                                   "transform-dialect-interpreter",
                                                   "transform-preload-library"};

using Command = std::vector<std::string>;

/// The commands of the line's first shell pipeline, as words.
std::vector<Command> splitCommands(StringRef line) {
  std::vector<Command> commands(1);
  bool isInWord = false;
  char quote = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    char each = line[at];
    if (!quote &&
        (each == ';' || line.substr(at).starts_with("&&") || line.substr(at).starts_with("||")))
      break;
    if (!quote && (llvm::isSpace(each) || each == '|')) {
      isInWord = false;
      if (each == '|')
        commands.emplace_back();
      continue;
    }
    if (!std::exchange(isInWord, true))
      commands.back().emplace_back();
    if (each == quote || (!quote && (each == '"' || each == '\'')))
      quote = quote ? '\0' : each;
    else if (each == '\\' && quote != '\'' && at + 1 < line.size())
      commands.back().back() += line[++at];
    else
      commands.back().back() += each;
  }
  return commands;
}

bool isOptTool(const Command &command) {
  if (command.empty())
    return false;
  StringRef name = llvm::sys::path::filename(command.front());
  return name.ends_with("-opt") || name.ends_with("_opt") || name.contains("-opt-");
}

/// Appends the command's passes to `passes`; returns why it cannot, or nothing.
std::string readOptCommand(const Command &command, std::vector<Stage> &passes, RunLines &all) {
  for (size_t index = 1; index < command.size(); ++index) {
    StringRef word = command[index];
    if (!word.starts_with("-") || word == "-")
      continue;
    auto [flag, value] = word.ltrim('-').split('=');
    bool isPipeline = flag == "pass-pipeline" || flag == "p";
    if ((isPipeline || flag == "o") && !word.contains('=') && index + 1 < command.size())
      value = command[++index];
    if (flag == "split-input-file")
      all.splitMarker = value.empty() ? mlir::kDefaultSplitMarker : value.str();
    if (flag == "o" || flag.starts_with("mlir-") || flag.starts_with("load-") ||
        llvm::is_contained(inertFlags, flag))
      continue;
    auto stages = parseStages(isPipeline ? value.str() : (flag + "{" + value + "}").str());
    if (!stages)
      return llvm::toString(stages.takeError());
    llvm::append_range(passes, *stages);
  }
  return "";
}

RunLine readLine(StringRef line, bool isReproducer, RunLines &all) {
  std::vector<Command> commands = splitCommands(line);
  if (isReproducer) {
    auto pipeline = llvm::find_if(
        commands.front(), [](StringRef word) { return word.starts_with("--pass-pipeline="); });
    if (pipeline != commands.front().end())
      commands = {Command{"mlir-opt", *pipeline}};
  }
  if (!isOptTool(commands.front()))
    return {.refusal = "the RUN line starts with '" +
                       (commands.front().empty() ? "" : commands.front().front()) +
                       "', which is no tool like mlir-opt"};
  std::vector<Stage> passes;
  for (const Command &command : commands) {
    if (!isOptTool(command))
      break;
    if (std::string refusal = readOptCommand(command, passes, all); !refusal.empty())
      return {.refusal = refusal};
  }
  if (passes.empty())
    return {.refusal = "the RUN line names no pass"};
  std::string pipeline = toPipeline(passes);
  for (StringRef pass : unsafePasses)
    if (StringRef(pipeline).contains(pass))
      return {.refusal =
                  "'" + pass.str() +
                  "' may write files or start programs, so it is taken only from --pass-pipeline"};
  return {pipeline};
}

using Definitions = std::vector<std::pair<std::string, std::string>>;

/// As in lit, later definitions are applied first, and some test suites allow several rounds.
llvm::Expected<std::string> substitute(std::string line, const Definitions &definitions) {
  constexpr unsigned maxRounds = 16;
  for (unsigned round = 0;; ++round) {
    StringRef applied;
    for (const auto &[name, value] : llvm::reverse(definitions))
      for (size_t at = 0;
           (at = line.find(name, at)) != std::string::npos && line.size() <= maxCommandSize;
           at += value.size()) {
        line.replace(at, name.size(), value);
        applied = name;
      }
    if (line.size() > maxCommandSize)
      return llvm::createStringError(
          "the RUN line, with its DEFINEs, has more than 65,536 characters; shorten it");
    if (applied.empty())
      return line;
    if (round == maxRounds)
      return llvm::createStringError("the DEFINE of " + applied +
                                     " leads back to itself; break the loop");
  }
}

void define(StringRef definition, Definitions &definitions) {
  auto [name, value] = definition.split('=');
  auto known =
      llvm::find_if(definitions, [&](const auto &each) { return each.first == name.trim(); });
  if (known != definitions.end())
    known->second = value.trim();
  else if (!name.trim().empty())
    definitions.emplace_back(name.trim(), value.trim());
}

} // namespace

RunLines parseRunLines(StringRef text) {
  RunLines all;
  Definitions definitions;
  std::optional<RunLine> firstRefusal;
  std::string pending;
  bool isReproducer = text.contains(reproducerMark);
  size_t directives = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (!line.consume_front("//"))
      continue;
    line = line.ltrim("/ \t");
    bool isRun = line.consume_front("RUN:");
    if (!isRun && !line.consume_front("DEFINE:") && !line.consume_front("REDEFINE:"))
      continue;
    bool continues = line.consume_back("\\");
    pending += line;
    if (continues)
      continue;
    if (++directives > maxDirectives)
      return {{{.refusal = "the file has more than 4,096 RUN and DEFINE lines; name the passes "
                           "with --pass-pipeline"}},
              all.splitMarker};
    std::string whole = std::exchange(pending, "");
    if (!isRun) {
      define(whole, definitions);
      continue;
    }
    llvm::Expected<std::string> command = substitute(whole, definitions);
    RunLine run = command ? readLine(*command, isReproducer, all)
                          : RunLine{.refusal = llvm::toString(command.takeError())};
    if (!run.refusal.empty())
      firstRefusal = firstRefusal.value_or(run);
    else if (llvm::none_of(all.lines,
                           [&](const RunLine &each) { return each.pipeline == run.pipeline; }))
      all.lines.push_back(run);
  }
  if (!pending.empty() && !firstRefusal)
    firstRefusal = {.refusal = "the last RUN line ends in a backslash; remove it"};
  if (all.lines.empty() && firstRefusal)
    all.lines.push_back(*firstRefusal);
  return all;
}

} // namespace lockstep
