#include "fuzz/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

using llvm::StringRef;
namespace json = llvm::json;

namespace lockstep {
namespace {

constexpr size_t shownReasons = 5;
/// A campaign can meet any number of distinct messages.
constexpr size_t maxReasons = 1000;
constexpr StringRef draftMark = ".lockstep-draft";

double share(uint64_t part, uint64_t whole) { return whole ? double(part) / double(whole) : 0; }

std::string nameOfArgument(llvm::ArrayRef<std::string> names, size_t index) {
  return index < names.size() ? names[index] : "%arg" + std::to_string(index);
}

json::Object toJSON(const Result &result) {
  const Outcome &outcome = result.outcome;
  json::Object object{
      {"file", textToJSON(result.file)},
      {"line", outcome.place.line},
      {"function", textToJSON(result.function)},
      {"lowering", result.lowering},
      {"pipeline", textToJSON(result.pipeline)},
      {"verdict", nameOf(outcome.verdict)},
      {"message", outcome.verdict == Verdict::Ok ? "" : textToJSON(headline(outcome))},
      {"backend", outcome.backend},
      {"pass", textToJSON(outcome.pass)},
      {"pattern", textToJSON(outcome.pattern)},
      {"ops", json::Array(llvm::map_range(result.ops, textToJSON))},
      {"reproducer", textToJSON(result.reproducer)}};
  if (!result.id.empty()) {
    object["id"] = result.id;
    object["hits"] = result.hits;
  } else {
    object["checks"] = outcome.tally.checks;
  }
  auto byBackend = [](llvm::ArrayRef<Counterexample::Observation> observations) {
    json::Object values;
    for (const auto &[backend, value] : observations)
      values[backend] = textToJSON(value);
    return values;
  };
  addCompilers(result, object);
  if (!outcome.skipped.empty())
    object["skipped_backends"] = byBackend(outcome.skipped);
  if (const std::optional<Counterexample> &example = outcome.counterexample)
    object["counterexample"] = json::Object{
        {"inputs", json::Array(llvm::map_range(example->arguments,
                                               std::mem_fn(&Counterexample::Argument::literal)))},
        {"where", example->subject},
        {"allowed", example->allowed},
        {"actual", byBackend(example->observations)}};
  return object;
}

} // namespace

std::string listCompilers(const Result &result, StringRef indent) {
  std::string text;
  for (const auto &[path, verdict] : result.compilers)
    text += llvm::formatv("{0}{1} with {2}\n", indent, verdict, path);
  return text;
}

void addCompilers(const Result &result, json::Object &object) {
  json::Object verdicts;
  for (const auto &[path, verdict] : result.compilers)
    verdicts[path] = verdict;
  if (!verdicts.empty())
    object["compilers"] = std::move(verdicts);
}

void Summary::countIfUnsupported(const Outcome &outcome) {
  if (outcome.verdict != Verdict::Unsupported)
    return;
  ++tally.unsupported;
  count(headline(outcome), 1);
}

Summary &Summary::operator+=(const Summary &other) {
  tally += other.tally;
  coverage += other.coverage;
  for (const auto &[reason, programs] : other.reasons)
    count(reason, programs);
  return *this;
}

void Summary::count(const std::string &reason, uint64_t programs) {
  reasons[reasons.size() < maxReasons || reasons.contains(reason) ? reason : "other reasons"] +=
      programs;
}

llvm::Error writeFile(StringRef path, StringRef text, Durability durability) {
  // Standard output, a pipe or a device cannot be replaced by renaming.
  bool isInPlace =
      path == "-" || (llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path));
  std::string draft = path.str();
  if (!isInPlace)
    draft += draftMark.str() + std::to_string(llvm::sys::Process::getProcessId());
  int descriptor = STDOUT_FILENO;
  std::error_code error;
  if (path != "-")
    error = llvm::sys::fs::openFileForWrite(draft, descriptor);
  if (!error) {
    llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false);
    (out << text).flush();
    error = out.error();
    out.clear_error();
    if (!error && !isInPlace && durability == Durability::Synced && fsync(descriptor) != 0)
      error = llvm::errnoAsErrorCode();
    // A network file system may report a full disk only now.
    if (path != "-" && close(descriptor) != 0 && !error)
      error = llvm::errnoAsErrorCode();
  }
  if (!isInPlace && !error)
    error = llvm::sys::fs::rename(draft, path);
  if (!isInPlace && error)
    std::ignore = llvm::sys::fs::remove(draft);
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

bool isDraft(StringRef path) {
  StringRef stem = path.rtrim("0123456789");
  return stem != path && stem.ends_with(draftMark);
}

std::string grouped(uint64_t number) { return llvm::formatv("{0:N}", number); }

std::string headline(const Outcome &outcome) {
  std::string who = outcome.pass.empty() ? "the " + outcome.backend + " backend" : outcome.pass;
  std::string what = outcome.op.empty() ? "" : " for " + outcome.op;
  switch (outcome.verdict) {
  case Verdict::WrongCode:
    return outcome.pass.empty()
               ? who + " gives a wrong result" + what + ", which is not the pipeline's fault"
               : who + " emits wrong code" + what;
  case Verdict::Crash:
    return who + " crashes: " + outcome.message;
  case Verdict::InvalidIR:
    return who + " emits invalid IR" + what + ": " + outcome.message;
  case Verdict::Timeout:
    return outcome.counterexample ? who + " emits code that does not finish"
                                  : who + " gives " + outcome.message;
  default:
    return outcome.pass.empty() ? outcome.message : outcome.pass + " declines: " + outcome.message;
  }
}

std::string details(const Outcome &outcome, llvm::ArrayRef<std::string> argumentNames,
                    StringRef indent) {
  std::string text;
  auto line = [&](StringRef label, StringRef value) {
    text += llvm::formatv("{0}{1,-9}{2}\n", indent, label.str() + ":", value);
  };
  if (!outcome.pattern.empty())
    line("pattern", outcome.pattern);
  if (!outcome.counterexample)
    return text;
  const Counterexample &example = *outcome.counterexample;
  std::vector<std::string> arguments;
  arguments.reserve(example.arguments.size());
  for (auto [index, argument] : llvm::enumerate(example.arguments))
    arguments.push_back(nameOfArgument(argumentNames, index) + " = " + argument.value);
  if (!arguments.empty())
    line("input", llvm::join(arguments, ", "));
  line("allowed",
       example.subject.empty() ? example.allowed : example.allowed + " (" + example.subject + ")");
  for (const auto &[backend, value] : example.observations)
    line(backend, value);
  return text;
}

void printDiagnostic(const Result &result, llvm::raw_ostream &out) {
  const Outcome &outcome = result.outcome;
  {
    llvm::WithColor bold(out, llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    out << result.file;
    if (outcome.place.line)
      out << ':' << outcome.place.line << ':' << outcome.place.column;
    out << ": ";
  }
  (isFinding(outcome.verdict) ? llvm::WithColor::error(out) : llvm::WithColor::remark(out))
      << nameOf(outcome.verdict);
  if (!result.function.empty())
    out << " in @" << result.function;
  out << ": " << headline(outcome) << '\n';
  if (!isFinding(outcome.verdict))
    return;
  constexpr size_t longestLine = 200;
  if (!result.sourceLine.empty())
    out << "    " << StringRef(result.sourceLine).trim().take_front(longestLine) << '\n';
  out << details(outcome, result.argumentNames, "  ") << listCompilers(result, "  ");
}

std::vector<std::pair<std::string, uint64_t>> rankReasons(const Summary &summary) {
  std::vector<std::pair<std::string, uint64_t>> reasons(summary.reasons.begin(),
                                                        summary.reasons.end());
  llvm::sort(reasons, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  return reasons;
}

void printSummary(const Summary &summary, llvm::raw_ostream &out) {
  const Tally &tally = summary.tally;
  out << llvm::formatv(
      "{0} checks (interp {1}, cpu {2}, vulkan {3}); {4:P1} of inputs defined, {5:P1} of "
      "output elements constrained\n",
      grouped(tally.checks), grouped(tally.checksByBackend[Interp]),
      grouped(tally.checksByBackend[Cpu]), grouped(tally.checksByBackend[Vulkan]),
      share(tally.defined, tally.inputs), share(tally.constrained, tally.elements));
  if (tally.kernels > 0)
    out << llvm::formatv("{0:P1} of {1} kernels were vectorized\n",
                         share(tally.vectorized, tally.kernels), grouped(tally.kernels));
  std::vector<std::pair<std::string, uint64_t>> reasons = rankReasons(summary);
  for (const auto &[reason, count] : llvm::ArrayRef(reasons).take_front(shownReasons))
    out << llvm::formatv("  {0} unsupported: {1}\n", grouped(count), reason);
  if (reasons.size() > shownReasons)
    out << "  and " << reasons.size() - shownReasons << " more reasons, which --json lists\n";
}

json::Object toDocument(const Summary &summary, llvm::ArrayRef<Result> results) {
  const Tally &tally = summary.tally;
  json::Object byBackend;
  for (auto [name, count] : llvm::zip(backendNames, tally.checksByBackend))
    byBackend[name] = count;
  json::Object reasons;
  for (const auto &[reason, count] : summary.reasons)
    reasons[textToJSON(reason).getAsString()->str()] = count;
  json::Array list;
  for (const Result &result : results)
    list.push_back(toJSON(result));
  return json::Object{
      {"format", 1},
      {"summary",
       json::Object{{"programs", tally.programs},
                    {"ops", tally.ops},
                    {"checks", tally.checks},
                    {"unsupported", tally.unsupported},
                    {"defined_share", share(tally.defined, tally.inputs)},
                    {"constrained_share", share(tally.constrained, tally.elements)},
                    {"vectorized_share",
                     tally.kernels ? json::Value(share(tally.vectorized, tally.kernels)) : nullptr},
                    {"checks_by_backend", std::move(byBackend)},
                    {"unsupported_reasons", std::move(reasons)}}},
      {"results", std::move(list)}};
}

} // namespace lockstep
