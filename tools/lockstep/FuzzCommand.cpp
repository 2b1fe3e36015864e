// `fuzz`, and `gen`, which writes the programs that a campaign starts from.
#include "tools/lockstep/Flags.h"

#include "backends/Context.h"
#include "fuzz/campaign/Campaign.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <csignal>
#include <random>

namespace cl = llvm::cl;
using llvm::StringRef;

namespace lockstep {
namespace {

using Seconds = std::chrono::duration<double>;

cl::opt<std::string>
    timeFlag("time", cl::value_desc("60s|10m|8h"), cl::sub(commands().fuzz),
             cl::cat(commands().category),
             cl::desc("How long to run (default: 60s, unless --programs is given)"));
cl::opt<uint64_t> programs("programs", cl::value_desc("N"), cl::sub(commands().fuzz),
                           cl::sub(commands().gen), cl::cat(commands().category),
                           cl::desc("How many programs, over all lowerings"));
cl::opt<bool> failOnNew("fail-on-new", cl::sub(commands().fuzz), cl::cat(commands().category),
                        cl::desc("Exit with status 1 if there is a finding"));

std::atomic<bool> isInterrupted = false;

llvm::Expected<Seconds> parseTime(StringRef text) {
  StringRef number = text;
  double unit = number.consume_back("h") ? 3600 : number.consume_back("m") ? 60 : 1;
  if (unit == 1)
    number.consume_back("s");
  double count = 0;
  constexpr double year = 365 * 24 * 3600;
  if (!llvm::to_float(number, count) || !(count > 0) || count * unit > year)
    return llvm::createStringError("--time: '" + text + "' is not a time such as 90s, 10m or 8h");
  return Seconds(count * unit);
}

std::string statusOf(const CampaignReport &report) {
  const Tally &tally = report.summary.tally;
  return llvm::formatv("{0:F0} s: {1} programs ({2} unsupported), {3} checks, {4} findings",
                       report.elapsed.count(), grouped(tally.programs), grouped(tally.unsupported),
                       grouped(tally.checks), report.findings.size());
}

/// Prints each finding as it comes. The status is one line that is redrawn on a terminal, and a new
/// line now and then in a log.
class Progress {
public:
  explicit Progress(llvm::raw_ostream &out) : out(out) {}

  void show(const CampaignReport &report) {
    clear();
    for (; shown < report.findings.size(); ++shown)
      printDiagnostic(report.findings[shown], out);
    out.flush();
    if (isLive) {
      llvm::errs() << StringRef(statusOf(report))
                          .take_front(std::max(llvm::sys::Process::StandardErrColumns(), 80U) - 1);
    } else if (report.elapsed > nextLine) {
      llvm::errs() << statusOf(report) << '\n';
      nextLine += Seconds(report.elapsed < Seconds(120) ? 10 : 60);
    }
  }

  void clear() const {
    if (isLive)
      llvm::errs() << "\r\033[K";
  }

private:
  llvm::raw_ostream &out;
  bool isLive = llvm::sys::Process::StandardErrIsDisplayed();
  Seconds nextLine{10};
  size_t shown = 0;
};

} // namespace

llvm::Expected<ExitStatus> runFuzz(Settings &settings) {
  if (!settings.hasSeed)
    settings.check.seed = std::random_device()();
  CampaignOptions options = {.sequence = settings.sequence(), .folder = settings.folder()};
  if (programs.getNumOccurrences())
    options.programs = programs;
  if (!timeFlag.empty() || !options.programs)
    if (llvm::Error error =
            parseTime(timeFlag.empty() ? "60s" : timeFlag.getValue()).moveInto(options.time))
      return error;
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits, options.sequence);
  if (llvm::Error error = settings.findBackends(judges.front()))
    return error;
  options.backends = settings.check.backends;

  // The first signal ends the campaign in good order, and the second at once.
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int number) {
      isInterrupted = true;
      std::signal(number, SIG_DFL);
    });
  llvm::raw_ostream &out = settings.text();
  out << "Fuzzing "
      << llvm::join(llvm::map_range(options.sequence.lowerings, std::mem_fn(&Preset::name)), ", ")
      << " with --seed " << options.sequence.seed << '\n';
  Progress progress(out);
  llvm::Expected<CampaignReport> report = runCampaign(
      options, judges, isInterrupted, [&](const CampaignReport &now) { progress.show(now); });
  progress.clear();
  if (!report)
    return report.takeError();

  out << statusOf(*report) << '\n';
  printSummary(report->summary, out);
  if (!report->findings.empty())
    out << "Replay the findings with: lockstep check " << options.folder << "/findings\n";
  out.flush();
  llvm::json::Object document = toDocument(report->summary, report->findings);
  document["seed"] = options.sequence.seed;
  document["seconds"] = report->elapsed.count();
  if (llvm::Error error = settings.writeJson(std::move(document)))
    return error;
  if (report->summary.tally.checks == 0 && report->findings.empty())
    return llvm::createStringError("nothing could be checked");
  return failOnNew && !report->findings.empty() ? FoundSomething : NothingToReport;
}

llvm::Expected<ExitStatus> runGen(Settings &settings) {
  if (!programs.getNumOccurrences() || settings.out.empty())
    return llvm::createStringError("gen needs --programs and --out");
  Sequence sequence = settings.sequence();
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Summary summary;
  std::vector<Result> files;
  for (uint64_t index = 0; index < programs; ++index) {
    Sequence::Item item = sequence.at(index, {}, context.get());
    std::string name = llvm::formatv("{0}/{1}-{2:D6}.mlir", settings.out, item.preset->name, index);
    std::string comment = llvm::formatv("Program {0} of seed {1}.", index, sequence.seed);
    if (llvm::Error error = writeFile(name, toTestFile(item.program, item.pipeline, comment)))
      return error;
    std::vector<std::string> ops = opNamesOf(item.program);
    summary.tally += {.programs = 1, .ops = ops.size()};
    if (!settings.json.empty())
      files.push_back(
          {name, item.program.name, item.preset->name.str(), item.pipeline, {}, std::move(ops)});
  }
  (settings.text() << "Wrote " << grouped(programs) << " programs to " << settings.out << '\n')
      .flush();
  llvm::json::Object document = toDocument(summary, files);
  // Nothing was judged.
  for (llvm::json::Value &file : *document.getArray("results"))
    (*file.getAsObject())["verdict"] = "";
  if (llvm::Error error = settings.writeJson(std::move(document)))
    return error;
  return NothingToReport;
}

} // namespace lockstep
