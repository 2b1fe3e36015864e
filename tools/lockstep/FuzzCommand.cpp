// `fuzz`, and `gen`, which writes the programs that a campaign starts from.
#include "tools/lockstep/Flags.h"
#include "tools/lockstep/KnownFlag.h"

#include "backends/Context.h"
#include "backends/CpuTime.h"
#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Folder.h"
#include "fuzz/libfuzzer/Explorer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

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
cl::opt<bool> failOnNew(
    "fail-on-new", cl::sub(commands().fuzz), cl::cat(commands().category),
    cl::desc("Exit with status 1 if there is a finding that neither the folder nor --known had"));
cl::opt<std::string> shardFlag("shard", cl::value_desc("I/N"), cl::sub(commands().fuzz),
                               cl::sub(commands().gen), cl::cat(commands().category),
                               cl::desc("Take only part I of N disjoint parts of the programs"));
cl::opt<bool> noLearning("no-learning", cl::sub(commands().fuzz), cl::cat(commands().category),
                         cl::desc("Judge and reduce each program by itself. Slow, but shards then "
                                  "find exactly what one run finds"));
cl::opt<uint64_t> maxFindings("max-findings", cl::value_desc("N"), cl::sub(commands().fuzz),
                              cl::cat(commands().category),
                              cl::desc("Stop soon after this many new findings"));

cl::opt<bool>
    noApart("no-apart", cl::sub(commands().fuzz), cl::cat(commands().category),
            cl::desc("Fail if the folder holds a campaign on another compiler or pipeline"));

enum class Engine { Random, LibFuzzer };
cl::opt<Engine> engine("engine", cl::sub(commands().fuzz), cl::cat(commands().category),
                       cl::desc("What chooses the programs"),
                       cl::values(clEnumValN(Engine::Random, "random", "The seed (default)"),
                                  clEnumValN(Engine::LibFuzzer, "libfuzzer",
                                             "libFuzzer, which keeps a corpus in the folder")));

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

/// Schedulers count from 0 or from 1, so shard N is shard 0.
llvm::Error readShard(Shard &shard) {
  if (!shardFlag.getNumOccurrences())
    return llvm::Error::success();
  constexpr uint64_t mostShards = 1000000;
  auto [index, count] = StringRef(shardFlag).split('/');
  if (index.trim().getAsInteger(10, shard.index) || count.trim().getAsInteger(10, shard.count) ||
      shard.count == 0 || shard.count > mostShards || shard.index > shard.count)
    return llvm::createStringError(
        "--shard: '" + shardFlag +
        "' is not I/N with I from 1 to N (or from 0), such as 2/8, and N at most 1,000,000");
  shard.index %= shard.count;
  return llvm::Error::success();
}

llvm::Expected<CampaignOptions> readOptions(const Settings &settings) {
  CampaignOptions options = {.sequence = settings.sequence(), .learns = !noLearning};
  if (programs.getNumOccurrences())
    options.programs = programs;
  if (!timeFlag.empty() || !options.programs)
    if (llvm::Error error =
            parseTime(timeFlag.empty() ? "60s" : timeFlag.getValue()).moveInto(options.time))
      return error;
  if (llvm::Error error = readShard(options.sequence.shard))
    return error;
  return options;
}

/// Opens the campaign's folder, and makes `options` go on from where that stopped.
llvm::Expected<Folder> resume(const Settings &settings, CampaignOptions &options) {
  Sequence &sequence = options.sequence;
  std::string compiler = describeCompiler(settings.toolchain, sequence.pipelines);
  llvm::Expected<std::optional<Manifest>> manifest = readManifest(settings.folder());
  if (!manifest)
    return manifest.takeError();
  if (noApart && *manifest && (*manifest)->isForOthersThan(compiler))
    return llvm::createStringError(settings.folder() + " holds a campaign on " +
                                   llvm::join((*manifest)->compilers, "; ") + ", not on " +
                                   compiler + "; name another folder");
  llvm::Expected<Folder> folder = Folder::openFor(settings.folder(), compiler);
  if (!folder)
    return folder;
  if (folder->path() != settings.folder())
    llvm::WithColor::note(llvm::errs(), "lockstep")
        << settings.folder()
        << " holds a campaign on another compiler or pipeline, so this one, on " << compiler
        << ", is kept apart in " << folder->path() << '\n';
  const History &past = folder->history();
  if (!settings.hasSeed)
    sequence.seed = past.lastSeed(sequence.shard).value_or(std::random_device()());
  options.first = past.nextProgram(sequence);
  return folder;
}

void addExplorers(CampaignOptions &options, const Settings &settings, const std::string &folder) {
  const Sequence &sequence = options.sequence;
  uint64_t seed =
      Choices::derive(Choices::derive(sequence.seed, sequence.shard.index), options.first);
  for (unsigned job = 0; job < settings.jobs; ++job)
    options.explorers.push_back(
        std::make_shared<Explorer>(settings.toolchain, settings.limits, sequence, folder,
                                   Choices::derive(seed, job), /*prunes=*/job == 0));
}

void printStart(const CampaignOptions &options, const History &past, llvm::raw_ostream &out) {
  const Sequence &sequence = options.sequence;
  out << "Fuzzing "
      << llvm::join(llvm::map_range(sequence.lowerings, std::mem_fn(&Preset::name)), ", ")
      << " with --seed " << sequence.seed << (shardFlag.empty() ? "" : " --shard " + shardFlag)
      << '\n';
  if (!past.runs.empty())
    out << llvm::formatv("Resuming {0} at program {1}; so far {2} programs and {3} findings\n",
                         past.folder, grouped(options.first), grouped(past.totals().tally.programs),
                         past.findings.size());
}

bool isNew(const CampaignReport &report, size_t position, const KnownFile &known) {
  return position >= report.inherited && !known.findings.contains(report.findings[position].id);
}

llvm::json::Object documentOf(const CampaignReport &report, const History &history, uint64_t seed,
                              const KnownFile &known) {
  llvm::json::Object document = toDocument(report.summary, report.findings);
  for (auto [position, result] : llvm::enumerate(*document.getArray("results")))
    (*result.getAsObject())["new"] = isNew(report, position, known);
  document["seed"] = seed;
  document["seconds"] = report.elapsed.count();
  llvm::json::Object phases;
  for (auto [name, seconds] : llvm::zip(phaseNames, secondsByPhase()))
    phases[StringRef(name)] = seconds;
  document["cpu_seconds"] = std::move(phases);
  document["folder"] = textToJSON(history.folder);
  document["totals"] = toDocument(history.totals(), {})["summary"];
  return document;
}

std::string statusOf(const CampaignReport &report) {
  const Tally &tally = report.summary.tally;
  return llvm::formatv(
      "{0:F0} s: {1} programs ({2} unsupported), {3} checks, {4} findings{5}",
      report.elapsed.count(), grouped(tally.programs), grouped(tally.unsupported),
      grouped(tally.checks), report.findings.size(),
      report.inherited ? " (" + std::to_string(report.findings.size() - report.inherited) + " new)"
                       : "");
}

/// Prints each finding as it comes. The status is one line that is redrawn on a terminal, and a new
/// line now and then in a log.
class Progress {
public:
  explicit Progress(llvm::raw_ostream &out) : out(out) {}

  void show(const CampaignReport &report) {
    clear();
    for (shown = std::max(shown, report.inherited); shown < report.findings.size(); ++shown)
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
  CampaignOptions options;
  if (llvm::Error error = readOptions(settings).moveInto(options))
    return error;
  llvm::Expected<KnownFile> known = readKnown();
  if (!known)
    return known.takeError();
  llvm::Expected<Folder> folder = resume(settings, options);
  if (!folder)
    return folder.takeError();
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits, options.sequence);
  if (llvm::Error error = settings.findBackends(judges.front()))
    return error;
  options.backends = settings.check.backends;
  if (engine == Engine::LibFuzzer)
    addExplorers(options, settings, folder->path());

  const std::atomic<bool> &isInterrupted = catchInterrupts();
  llvm::raw_ostream &out = settings.text();
  printStart(options, folder->history(), out);
  Progress progress(out);
  llvm::Expected<CampaignReport> report =
      runCampaign(options, *folder, judges, isInterrupted, [&](const CampaignReport &now) {
        progress.show(now);
        // It ends as it would on Ctrl-C.
        if (maxFindings > 0 && now.findings.size() - now.inherited >= maxFindings && !isInterrupted)
          std::raise(SIGINT);
      });
  progress.clear();
  if (!report)
    return report.takeError();

  out << statusOf(*report) << '\n';
  printSummary(report->summary, out);
  if (!report->findings.empty())
    out << "Replay the findings with: lockstep check " << folder->path() << "/findings\n";
  out.flush();
  if (llvm::Error error =
          settings.writeJson(documentOf(*report, folder->history(), options.sequence.seed, *known)))
    return error;
  bool hasNew = llvm::any_of(llvm::seq(report->findings.size()),
                             [&](size_t position) { return isNew(*report, position, *known); });
  const Tally &tally = report->summary.tally;
  if (tally.checks == 0 && tally.programs == tally.unsupported)
    return llvm::createStringError("nothing could be checked");
  return failOnNew && hasNew ? FoundSomething : NothingToReport;
}

llvm::Expected<ExitStatus> runGen(Settings &settings) {
  if (!programs.getNumOccurrences() || settings.out.empty())
    return llvm::createStringError("gen needs --programs and --out");
  Sequence sequence = settings.sequence();
  if (llvm::Error error = readShard(sequence.shard))
    return error;
  uint64_t count = sequence.countBefore(programs);
  std::unique_ptr<mlir::MLIRContext> context;
  Summary summary;
  std::vector<Result> files;
  for (uint64_t index = 0; index < count; ++index) {
    // A context keeps every type and constant that it has seen.
    if (constexpr uint64_t programsPerContext = 10000; index % programsPerContext == 0)
      context = makeContext();
    uint64_t number = sequence.numberOf(index);
    Sequence::Item item = sequence.at(index, {}, context.get());
    std::string name =
        llvm::formatv("{0}/{1}-{2:D6}.mlir", settings.out, item.preset->name, number);
    std::string comment = llvm::formatv("Program {0} of seed {1}.", number, sequence.seed);
    if (llvm::Error error = writeFile(name, toTestFile(item.program, item.pipeline, comment)))
      return error;
    std::vector<std::string> ops = opNamesOf(item.program);
    summary.tally += {.programs = 1, .ops = ops.size()};
    if (!settings.json.empty())
      files.push_back(
          {name, item.program.name, item.preset->name.str(), item.pipeline, {}, std::move(ops)});
  }
  (settings.text() << "Wrote " << grouped(count) << " programs to " << settings.out << '\n')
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
