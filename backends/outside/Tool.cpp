#include "backends/outside/Tool.h"

#include "backends/Worker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <cstring>
#include <map>

using namespace mlir;

namespace lockstep {

namespace {

constexpr StringLiteral marker = "// -----";
/// A deadlock uses no CPU, so wall time is limited too, to this multiple.
constexpr unsigned wallTimeFactor = 4;
constexpr int wallTimeStatus = 124;
/// A shell reports a signal as this and its number.
constexpr int signalStatus = 128;

class ScratchFile {
public:
  ScratchFile() {
    if (std::error_code error = llvm::sys::fs::createTemporaryFile("lockstep", "mlir", path))
      llvm::reportFatalUsageError(Twine("cannot create a temporary file: ") + error.message());
    remover.setFile(path);
  }

  std::string read() const {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  SmallString<64> path;

private:
  llvm::FileRemover remover;
};

/// Up to MLIR 21, lines count from the start of a section, which the file's name gives as in
/// `within split at a.mlir:7 offset `.
unsigned lineInFile(StringRef file, unsigned line) {
  unsigned start = 1;
  if (file.consume_back(" offset "))
    file.rsplit(':').second.getAsInteger(10, start);
  return start + line - 1;
}

/// The pass in a header such as `// -----// IR Dump After CSE Failed (cse) //----- //`, or nothing.
StringRef dumpedPass(StringRef line) {
  if (!line.starts_with("// -----// IR Dump "))
    return "";
  return line.split(") //---").first.rsplit('(').second;
}

/// Gives each job that failed its first error, and the pass that was running.
void readLog(StringRef log, MutableArrayRef<Tool::Answer> answers) {
  Tool::Answer *current = answers.size() == 1 ? answers.data() : nullptr;
  for (StringRef line : llvm::split(log, '\n')) {
    if (StringRef pass = dumpedPass(line); !pass.empty() && current) {
      current->failure.pass = pass;
      current = answers.size() == 1 ? current : nullptr;
    }
    auto [place, message] = line.split(": error: ");
    auto [file, number] = place.rsplit(':').first.rsplit(':');
    unsigned at = 0;
    if (message.empty() || file.contains("PassPipeline Parser") || number.getAsInteger(10, at))
      continue;
    at = lineInFile(file, at);
    Tool::Answer *after = llvm::partition_point(
        answers, [&](const Tool::Answer &each) { return each.linesBefore < at; });
    if (after == answers.begin())
      continue;
    current = std::prev(after);
    if (current->line == 0) {
      current->line = at - current->linesBefore;
      current->failure.message = message.rtrim();
    }
  }
}

/// The line of the log that best says what went wrong.
std::string complaintIn(StringRef log) {
  for (StringRef line : llvm::split(log, '\n'))
    for (const char *sign : {"error: ", "LLVM ERROR: ", "Assertion ", "UNREACHABLE "})
      if (size_t at = line.rfind(sign); at != StringRef::npos)
        return line.drop_front(at + (StringRef(sign).contains(':') ? strlen(sign) : 0)).str();
  return log.contains("IR Dump") || log.contains("Stack dump") ? ""
                                                               : log.trim().split('\n').first.str();
}

} // namespace

unsigned Tool::Answer::lineOf(Location location) const {
  auto place = location->findInstanceOf<FileLineColLoc>();
  unsigned at = place ? lineInFile(place.getFilename(), place.getLine()) : 0;
  return at > linesBefore ? at - linesBefore : 0;
}

/// The shell and `timeout` put the limits on all that a wrapper script starts, and keep Ctrl-C from
/// it. Any names in a stack trace would take up to a second to find.
Tool::Launch Tool::launch(ArrayRef<std::string> flags, std::optional<StringRef> input,
                          std::optional<unsigned> limit) const {
  unsigned seconds = limit.value_or(timeoutSeconds);
  ScratchFile source;
  ScratchFile output;
  ScratchFile log;
  std::string script = llvm::formatv(
      "ulimit -S -t {0} 2>/dev/null; LLVM_DISABLE_SYMBOLIZATION=1 LLVM_ENABLE_SYMBOLIZER_MARKUP=1 "
      R"(timeout -k 1 {1} "$@"; exit)",
      seconds, seconds * wallTimeFactor);
  SmallVector<StringRef, 16> arguments = {"sh", "-c", script, "sh", path};
  if (input) {
    std::error_code error;
    llvm::raw_fd_ostream(source.path, error) << *input;
    arguments.push_back(source.path);
  }
  llvm::append_range(arguments, flags);
  int status = llvm::sys::ExecuteAndWait("/bin/sh", arguments, std::nullopt,
                                         {source.path.str(), output.path.str(), log.path.str()});
  Launch result = {output.read(), log.read()};
  const char *signal = status > signalStatus ? sigdescr_np(status - signalStatus) : nullptr;
  if (status == wallTimeStatus || status == signalStatus + SIGXCPU)
    result.death = {CompileFailure::TimedOut, "no result within " + std::to_string(seconds) + " s"};
  // A wrapper script can hide the signal, but hardly the trace.
  else if (signal || StringRef(result.log).contains("Stack dump:"))
    result.death = {CompileFailure::Crashed, signal ? signal : "it prints a stack dump"};
  return result;
}

/// A worker may ask for a lower limit than the user's. A tool that is slow to start gets more.
unsigned Tool::limitFor(size_t jobs) const {
  Seconds allowance = quickest * (4 + double(jobs) / 8);
  return unsigned(std::min<double>(
      timeoutSeconds, Worker::passTimeLimit().value_or(timeoutSeconds) + allowance.count()));
}

void Tool::settle(ArrayRef<Job> jobs, MutableArrayRef<Answer> answers, bool printsGenericForm) {
  if (jobs.empty())
    return;
  if (auto known = refusals.find(jobs[0].pipeline); known != refusals.end() && jobs.size() == 1) {
    answers[0] = {.failure = {.message = known->second}};
    return;
  }
  std::vector<std::string> flags = {"--split-input-file",
                                    "--allow-unregistered-dialect",
                                    "--mlir-disable-threading",
                                    "--mlir-print-debuginfo",
                                    "--mlir-print-op-on-diagnostic=false",
                                    jobs.size() == 1 ? "--mlir-print-ir-before-all"
                                                     : "--mlir-print-ir-after-failure"};
  if (printsGenericForm)
    flags.emplace_back("--mlir-print-op-generic");
  for (const std::string &plugin : plugins)
    flags.push_back("--load-pass-plugin=" + plugin);
  // Jobs that differ carry their pipelines as crash reproducers do.
  bool areAlike = llvm::all_of(jobs, [&](const Job &job) {
    return job.verifies == jobs[0].verifies && job.pipeline == jobs[0].pipeline;
  });
  flags.push_back(areAlike ? "--pass-pipeline=" + jobs[0].pipeline : "--run-reproducer");
  if (areAlike && !jobs[0].verifies)
    flags.emplace_back("--verify-each=false");

  std::string input;
  llvm::raw_string_ostream stream(input);
  unsigned lines = 0;
  for (auto [job, answer] : llvm::zip(jobs, answers)) {
    size_t start = input.size();
    answer = {.linesBefore = lines};
    // The marker can be in a string, where its first slash has another spelling.
    llvm::interleave(llvm::split(job.module, marker), stream, "\\2F/ -----");
    if (!areAlike) {
      stream << "\n{-# external_resources: {mlir_reproducer: {pipeline: \"";
      llvm::printEscapedString(job.pipeline, stream);
      stream << "\", verify_each: " << (job.verifies ? "true" : "false") << "}} #-}";
    }
    stream << '\n' << (&job == &jobs.back() ? "" : marker) << '\n';
    lines += StringRef(input).drop_front(start).count('\n');
  }

  auto start = std::chrono::steady_clock::now();
  Launch result = launch(flags, input, limitFor(jobs.size()));
  if (!result.death)
    quickest = std::min<Seconds>(quickest, std::chrono::steady_clock::now() - start);
  readLog(result.log, answers);
  SmallVector<StringRef> sections;
  std::string output = "\n" + result.output;
  StringRef(output).split(sections, "\n" + marker.str());
  if (jobs.size() == 1) {
    Answer &answer = answers.front();
    std::string complaint = complaintIn(result.log);
    if (result.death) {
      answer.failure.kind = result.death->kind;
      answer.failure.message =
          result.death->message + (complaint.empty() ? "" : " (" + complaint + ")");
      answer.line = 0;
      return;
    }
    answer.output = sections.front().trim();
    if (answer.line == 0)
      answer.failure.message = complaint.empty() ? "it failed without a message" : complaint;
    if (StringRef(complaint).contains("does not refer to a registered pass"))
      refusals[jobs[0].pipeline] = complaint;
    return;
  }

  size_t done = result.death                     ? std::min(sections.size(), jobs.size()) - 1
                : sections.size() == jobs.size() ? jobs.size()
                                                 : 0;
  for (size_t index = 0; index < done; ++index) {
    answers[index].output = sections[index].trim();
    if (answers[index].output.empty() && answers[index].line == 0)
      settle(jobs[index], answers[index], printsGenericForm);
  }
  if (done == jobs.size())
    return;
  if (!result.death)
    return settleHalves(jobs, answers, printsGenericForm);
  // The output lags by a buffer, which is about a job. Those that failed since have left an error.
  size_t suspect = done + !sections[done].trim().empty();
  bool isInDump = false;
  for (size_t index = done; index < jobs.size(); ++index) {
    if (answers[index].line == 0)
      continue;
    isInDump = !StringRef(result.log).split("PLEASE submit").first.ends_with("\n\n") &&
               !answers[index].failure.pass.empty() &&
               result.death->kind == CompileFailure::Crashed;
    suspect = index + !isInDump;
  }
  suspect = std::min(suspect, jobs.size() - 1);
  // Printing what a failed pass left can crash, and the job has its answer by then.
  if (!isInDump)
    settle(jobs[suspect], answers[suspect], printsGenericForm);

  std::vector<Job> rest(jobs.begin() + done, jobs.end());
  rest.erase(rest.begin() + ptrdiff_t(suspect - done));
  std::vector<Answer> others(rest.size());
  if (isInDump || answers[suspect].failure.kind == result.death->kind)
    settle(rest, others, printsGenericForm);
  else
    settleHalves(rest, others, printsGenericForm);
  for (auto [index, answer] : llvm::enumerate(others))
    answers[done + index + (done + index >= suspect)] = std::move(answer);
}

void Tool::settleHalves(ArrayRef<Job> jobs, MutableArrayRef<Answer> answers,
                        bool printsGenericForm) {
  size_t half = jobs.size() / 2;
  settle(jobs.take_front(half), answers.take_front(half), printsGenericForm);
  settle(jobs.drop_front(half), answers.drop_front(half), printsGenericForm);
}

std::vector<Tool::Answer> Tool::run(ArrayRef<Job> jobs, bool printsGenericForm) {
  std::vector<Answer> answers(jobs.size());
  settle(jobs, answers, printsGenericForm);
  return answers;
}

std::string Tool::version() const {
  static std::map<std::string, std::string> versions;
  auto [known, isNew] = versions.try_emplace(path);
  std::string output = isNew ? launch({"--version"}, std::nullopt).output : "";
  for (StringRef line : llvm::split(output, '\n'))
    if (line.contains("version "))
      return known->second = line.trim().str();
  return known->second;
}

} // namespace lockstep
