// `report`: merges campaign folders and writes their report.
#include "tools/lockstep/Flags.h"
#include "tools/lockstep/KnownFlag.h"

#include "fuzz/campaign/Folder.h"
#include "fuzz/report/Render.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace cl = llvm::cl;

namespace lockstep {
namespace {

cl::list<std::string> folders(cl::Positional, cl::desc("<campaign folders>"),
                              cl::sub(commands().report), cl::cat(commands().category));

llvm::Expected<History> readCampaign(const std::string &path) {
  if (!llvm::sys::fs::is_directory(path))
    return llvm::createStringError(path +
                                   " is not a folder; name one that 'lockstep fuzz --out' wrote");
  llvm::Expected<History> history = readHistory(path);
  if (history && history->manifest.compilers.empty())
    return llvm::createStringError(
        path + " has no campaign.json, so it is not a folder that 'lockstep fuzz --out' wrote");
  for (const std::string &apart :
       llvm::expectedToOptional(listFolder(path + "/apart")).value_or(std::vector<std::string>()))
    llvm::WithColor::note(llvm::errs(), "lockstep")
        << "the report leaves out " << apart << ", a campaign on another compiler or pipeline\n";
  return history;
}

/// Nothing is written unless every source can be read. A campaign may be running in `out` if there
/// is nothing to merge into it.
llvm::Expected<History> mergeInto(const std::string &out, llvm::ArrayRef<std::string> sources) {
  std::vector<History> others;
  for (const std::string &source : sources) {
    if (llvm::sys::fs::equivalent(source, out))
      continue;
    if (llvm::Error error = readCampaign(source).moveInto(others.emplace_back()))
      return error;
  }
  if (others.empty())
    return readCampaign(out);
  llvm::Expected<Folder> folder = Folder::open(out);
  if (!folder)
    return folder.takeError();
  for (const History &other : others)
    if (llvm::Error error = folder->merge(other))
      return error;
  size_t own = llvm::count_if(folder->history().runs, [&](const auto &run) {
    return llvm::none_of(others,
                         [&](const History &other) { return other.runs.contains(run.first); });
  });
  if (own > 0 && others.size() == sources.size())
    llvm::WithColor::note(llvm::errs(), "lockstep")
        << out << " already held " << own << " other runs, which the report includes\n";
  return folder->history();
}

} // namespace

llvm::Expected<ExitStatus> runReport(Settings &settings) {
  std::vector<std::string> sources = folders;
  if (sources.empty())
    sources = {settings.folder()};
  if (settings.out.empty() && sources.size() > 1)
    return llvm::createStringError("report needs --out to merge several folders");
  std::string out = settings.out.empty() ? sources.front() : settings.out;
  llvm::Expected<KnownFile> known = readKnown();
  if (!known)
    return known.takeError();
  llvm::Expected<History> history = mergeInto(out, sources);
  if (!history)
    return history.takeError();
  if (history->manifest.compilers.size() > 1)
    llvm::WithColor::warning(llvm::errs(), "lockstep")
        << "the campaigns tested different compilers or pipelines, so fuzz will not resume " << out
        << ": " << llvm::join(history->manifest.compilers, "; ") << '\n';

  std::vector<Result> results = history->results();
  auto isKnown = [&](const Result &result) { return known->findings.contains(result.id); };
  if (llvm::Error error = writeFile(out + "/index.html", renderPage(*history, results, isKnown)))
    return error;
  if (llvm::Error error = writeFile(out + "/summary.md", renderSummary(*history, results, isKnown)))
    return error;

  Summary totals = history->totals();
  llvm::raw_ostream &text = settings.text();
  text << llvm::formatv("{0} runs: {1} programs ({2} unsupported), {3} findings ({4} known)\n",
                        history->runs.size(), grouped(totals.tally.programs),
                        grouped(totals.tally.unsupported), grouped(results.size()),
                        grouped(llvm::count_if(results, isKnown)));
  (text << "Wrote " << out << "/index.html and " << out << "/summary.md\n").flush();
  if (settings.json.empty())
    return NothingToReport;
  llvm::json::Object document = toDocument(totals, results);
  for (auto [result, object] : llvm::zip(results, *document.getArray("results")))
    (*object.getAsObject())["new"] = !isKnown(result);
  document["compilers"] = history->manifest.compilers;
  document["runs"] = history->runs.size();
  document["coverage"] = totals.coverage;
  if (llvm::Error error = settings.writeJson(std::move(document)))
    return error;
  return NothingToReport;
}

} // namespace lockstep
