#include "tools/lockstep/Flags.h"

#include "llvm/Support/WithColor.h"

namespace cl = llvm::cl;

namespace lockstep {

static cl::list<std::string> paths(cl::Positional, cl::OneOrMore, cl::sub(commands().check),
                                   cl::cat(commands().category),
                                   cl::desc("<file, folder or ->..."));

llvm::Expected<ExitStatus> runCheck(Settings &settings) {
  llvm::Expected<std::vector<std::string>> files = expandFolders(paths);
  if (!files)
    return files.takeError();
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits);
  if (llvm::Error error = settings.findBackends(judges.front()))
    return error;
  CheckReport report = checkFiles(*files, settings.check, judges);

  llvm::raw_ostream &out = settings.text();
  std::map<Verdict, uint64_t> counts;
  for (const Result &result : report.results) {
    ++counts[result.outcome.verdict];
    if (result.outcome.verdict != Verdict::Ok)
      printDiagnostic(result, out);
  }
  if (!report.results.empty()) {
    out << grouped(report.results.size())
        << (report.results.size() == 1 ? " function" : " functions");
    for (const char *separator = ": "; auto [verdict, count] : counts)
      out << std::exchange(separator, ", ") << grouped(count) << ' ' << nameOf(verdict);
    out << '\n';
    // Each reason stands above already, with its place.
    printSummary(Summary(report.summary.tally), out);
  }
  out.flush();
  for (const std::string &error : report.errors)
    llvm::WithColor::error(llvm::errs(), "lockstep") << error << '\n';
  if (llvm::Error error = settings.writeJson(toDocument(report.summary, report.results)))
    return error;

  if (!report.errors.empty())
    return CouldNotCheck;
  if (!counts.empty() && isFinding(counts.rbegin()->first))
    return FoundSomething;
  if (counts.contains(Verdict::Ok))
    return NothingToReport;
  std::string named = settings.check.function.empty() ? "" : " named @" + settings.check.function;
  return llvm::createStringError(counts.empty() ? "there is no function" + named + " to check in " +
                                                      paths.front() +
                                                      (paths.size() > 1 ? " or the others" : "")
                                                : "nothing could be checked");
}

} // namespace lockstep
