// `gate`, and `sweep`, which is a part of it.
#include "tools/lockstep/Flags.h"

#include "fuzz/gate/Formats.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace cl = llvm::cl;

namespace lockstep {
namespace {

constexpr uint64_t programsPerLowering = 500;

template <typename T>
struct GateFlag : cl::opt<T> {
  GateFlag(llvm::StringRef name, llvm::StringRef value, llvm::StringRef help)
      : cl::opt<T>(name, cl::value_desc(value), cl::desc(help), cl::sub(commands().gate),
                   cl::cat(commands().category)) {}
};

GateFlag<std::string>
    knownFlag("known", "file", "The known findings (default: Lockstep's own, for the linked MLIR)");
GateFlag<bool> update("update", "", "Make the findings of this run the known ones");
GateFlag<std::string>
    corpus("corpus", "folder",
           "Programs to check, in a folder for each lowering (default: Lockstep's own)");
GateFlag<uint64_t> programs("programs", "N",
                            "How many programs to fuzz (default: 500 for each lowering)");
GateFlag<std::string> junit("junit", "file", "Write the results as JUnit XML");
GateFlag<std::string> sarif("sarif", "file", "Write the results as SARIF");

/// Saves and prints those that have files, and gives all.
llvm::Expected<std::vector<Result>> publish(std::map<std::string, Finding> &findings,
                                            const Settings &settings, llvm::StringRef command) {
  std::string folder =
      settings.out.empty() ? settings.folder() + "/" + command.str() : settings.out;
  std::vector<Result> results;
  for (auto &[id, finding] : findings) {
    if (llvm::Error error = saveFinding(finding, folder + "/findings"))
      return error;
    if (!finding.files.empty())
      printDiagnostic(finding.result, settings.text());
    results.push_back(finding.result);
  }
  return results;
}

void printRemarks(const GateReport &report, llvm::raw_ostream &out) {
  std::map<Remark::Kind, uint64_t> counts;
  for (const Remark &remark : report.remarks) {
    ++counts[remark.kind];
    if (remark.kind == Remark::Fallen || (remark.kind == Remark::Held && !remark.message.empty()))
      (remark.fails() ? llvm::WithColor::error(out) : llvm::WithColor::note(out))
          << remark.lowering << ": " << remark.message << '\n';
    else if (remark.kind != Remark::Known && remark.kind != Remark::Held)
      out << remark.kindName() << ": " << remark.name << ": " << remark.message << '\n';
  }
  out << grouped(report.summary.tally.programs) << " programs, ";
  printSummary(Summary(report.summary.tally), out);
  out << llvm::formatv("Findings: {0} new, {1} changed, {2} known, {3} fixed\n",
                       counts[Remark::New], counts[Remark::Changed], counts[Remark::Known],
                       counts[Remark::Fixed]);
}

} // namespace

llvm::Expected<ExitStatus> runSweep(Settings &settings) {
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits);
  if (llvm::Error error = settings.findBackends(judges.front()))
    return error;
  llvm::Expected<Survey> found = survey({settings.sequence(), settings.check.backends}, judges);
  if (!found)
    return found.takeError();
  llvm::Expected<std::vector<Result>> results = publish(found->findings, settings, "sweep");
  if (!results)
    return results.takeError();
  const Tally &tally = found->summary.tally;
  settings.text() << llvm::formatv("{0} programs ({1} unsupported), {2} findings\n",
                                   grouped(tally.programs), grouped(tally.unsupported),
                                   results->size());
  printSummary(found->summary, settings.text());
  settings.text().flush();
  if (llvm::Error error = settings.writeJson(toDocument(found->summary, *results)))
    return error;
  if (tally.checks == 0 && results->empty())
    return llvm::createStringError("nothing could be checked");
  return results->empty() ? NothingToReport : FoundSomething;
}

llvm::Expected<ExitStatus> runGate(Settings &settings) {
  const PipelineChoice &pipelines = settings.check.pipelines;
  bool isOwnCompiler = !pipelines.custom.empty() || !settings.toolchain.opt.empty() ||
                       !settings.toolchain.plugins.empty();
  if (update && isOwnCompiler && knownFlag.empty())
    return llvm::createStringError("name the file for your compiler's findings with --known");
  std::string path = knownFlag.empty() ? shippedKnownFile(pipelines.implementation) : knownFlag;
  for (const auto &[flag, file] : {std::pair<const char *, std::string>{"--junit", junit},
                                   {"--sarif", sarif},
                                   {"--known", update ? path : ""}})
    if (llvm::Error error = checkWritable(flag, file))
      return error;
  llvm::Expected<KnownFile> known =
      update && !llvm::sys::fs::exists(path) ? KnownFile() : KnownFile::read(path);
  if (!known)
    return known.takeError();
  GateOptions options = {.survey = {.sequence = settings.sequence(),
                                    .corpus = corpus.empty() ? corpusFolder() : corpus},
                         .wanted = settings.check.backends};
  if (!llvm::sys::fs::is_directory(options.survey.corpus))
    return llvm::createStringError("the corpus " + options.survey.corpus + " is not a folder");
  options.fuzzedPrograms = programs.getNumOccurrences()
                               ? programs
                               : programsPerLowering * options.survey.sequence.lowerings.size();
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits, options.survey.sequence);
  if (llvm::Error error = settings.findBackends(judges.front()))
    return error;
  options.survey.backends = settings.check.backends;

  llvm::Expected<GateReport> report = judgeGate(options, *known, judges);
  if (!report)
    return report.takeError();
  llvm::Expected<std::vector<Result>> results = publish(report->findings, settings, "gate");
  if (!results)
    return results.takeError();
  llvm::raw_ostream &out = settings.text();
  printRemarks(*report, out);
  out.flush();

  llvm::json::Object document = toDocument(report->summary, *results);
  llvm::json::Array remarks;
  for (const Remark &remark : report->remarks)
    remarks.push_back(llvm::json::Object{{"kind", remark.kindName()},
                                         {"lowering", textToJSON(remark.lowering)},
                                         {"name", textToJSON(remark.name)},
                                         {"message", textToJSON(remark.message)}});
  for (auto [result, object] : llvm::zip(*results, *document.getArray("results")))
    (*object.getAsObject())["new"] = !known->findings.contains(result.id);
  document["remarks"] = std::move(remarks);
  if (llvm::Error error = settings.writeJson(std::move(document)))
    return error;
  if (report->summary.tally.checks == 0 && results->empty())
    return llvm::createStringError("nothing could be checked");
  for (const auto &[file, text] : {std::pair<std::string, std::string>{junit, toJUnit(*report)},
                                   {sarif, toSarif(*report, path, LOCKSTEP_VERSION)},
                                   {update ? path : "", report->updated.print()}})
    if (llvm::Error error = file.empty() ? llvm::Error::success() : writeFile(file, text))
      return error;
  out << (update             ? "Wrote " + path
          : report->passes() ? "The gate passes"
                             : "The gate fails; to accept this as known, run it with --update")
      << '\n';
  return update || report->passes() ? NothingToReport : FoundSomething;
}

} // namespace lockstep
