#include "fuzz/gate/Gate.h"

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Folder.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::StringRef;

namespace lockstep {
namespace {

/// Another release of Lockstep sweeps other programs, so its shares agree only this closely.
constexpr double shareSlack = 0.02;

/// The ops that fail otherwise than the file says. An entry without marks allows anything.
std::vector<std::string> changedOps(const KnownFile::Entry &entry, const Marks &marks) {
  std::vector<std::string> ops;
  for (const auto &[op, mark] : marks)
    if (auto before = entry.marks.find(op);
        !entry.marks.empty() && (before == entry.marks.end() || before->second != mark))
      ops.push_back(op);
  return ops;
}

/// Adds the findings of a campaign that starts from what the survey learned.
llvm::Error addFuzzing(const GateOptions &options, Survey &found, JudgePool &judges) {
  llvm::SmallString<64> path;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("lockstep-gate", path))
    return llvm::createFileError(path, error);
  llvm::scope_exit remove([&] { std::ignore = llvm::sys::fs::remove_directories(path); });
  llvm::Expected<Folder> folder = Folder::open(path.str().str());
  if (!folder)
    return folder.takeError();
  // What a backend finds on this machine would steer the campaign to other programs than elsewhere.
  Backends backends =
      options.survey.backends[Interp] ? Backends{true, false, false} : options.survey.backends;
  std::atomic<bool> never = false;
  llvm::Expected<CampaignReport> report = runCampaign({.sequence = options.survey.sequence,
                                                       .backends = backends,
                                                       .programs = options.fuzzedPrograms,
                                                       .lessons = found.lessons},
                                                      *folder, judges, never, [](const auto &) {});
  if (!report)
    return report.takeError();
  found.summary += report->summary;
  for (Result &result : report->findings) {
    if (found.findings.contains(result.id))
      continue;
    Finding &finding = found.findings[result.id] = {result};
    for (const char *suffix : {".mlir", ".md", ".spvasm"})
      if (auto text =
              llvm::expectedToOptional(readFile(folder->history().pathOfFile(result.id + suffix))))
        finding.files.push_back({suffix, std::move(*text)});
  }
  return llvm::Error::success();
}

/// What an erratic pass reads differs from run to run, and so does the way in which its output is
/// malformed. Its one finding of a crash stands for all of them.
void dropErratic(Survey &found) {
  std::erase_if(found.findings, [&](const auto &entry) {
    const Result &result = entry.second.result;
    bool isMalformed = result.outcome.verdict == Verdict::InvalidIR || result.outcome.isUndefined;
    // The outcome is that of one run, so only the id tells which finding is the crash.
    bool isCrash = result.id.starts_with(result.lowering + "-" + nameOf(Verdict::Crash).str());
    return isMalformed && !isCrash && llvm::any_of(result.ops, [&](const std::string &op) {
             return found.erratic.contains({result.outcome.pass, op});
           });
  });
}

class Comparison {
public:
  Comparison(const GateOptions &options, const KnownFile &known, Survey &found)
      : options(options), known(known), found(found) {
    report.updated = known;
  }

  GateReport run() {
    for (auto &[id, finding] : found.findings)
      compareFinding(finding);
    for (const auto &[id, entry] : known.findings) {
      if (found.findings.contains(id) || !couldShow(entry))
        continue;
      report.remarks.push_back({Remark::Fixed, entry.lowering, id, "no longer shows"});
      report.updated.findings.erase(id);
    }
    for (const auto &[lowering, reach] : found.reach)
      compareReach(lowering, reach);
    report.summary = std::move(found.summary);
    report.findings = std::move(found.findings);
    return std::move(report);
  }

private:
  bool couldShow(const KnownFile::Entry &entry) const {
    const auto *backend = llvm::find(backendNames, entry.backend);
    return found.reach.contains(entry.lowering) &&
           (!options.survey.sequence.vocabulary.isNarrow() || isSameSweep(entry.lowering)) &&
           (backend == backendNames.end() ||
            options.survey.backends[backend - backendNames.begin()]);
  }

  bool isSameSweep(const std::string &lowering) const {
    auto before = known.reach.find(lowering);
    return before != known.reach.end() &&
           before->second.programsHash == found.reach.at(lowering).programsHash;
  }

  void compareFinding(Finding &finding) {
    const Result &result = finding.result;
    const Marks &marks = found.marks[result.id];
    std::string message = headline(result.outcome);
    auto before = known.findings.find(result.id);
    Remark remark = {Remark::New, result.lowering, result.id, message};
    if (before != known.findings.end()) {
      std::vector<std::string> changed = changedOps(before->second, marks);
      remark.kind =
          changed.empty() || !isSameSweep(result.lowering) ? Remark::Known : Remark::Changed;
      if (remark.kind == Remark::Changed)
        remark.message += "; " + llvm::join(changed, ", ") +
                          " fails on other programs than before, or with other results";
      message = before->second.comment;
    }
    if (!remark.fails()) {
      finding.files.clear();
      finding.result.file = finding.result.reproducer = "";
    }
    report.remarks.push_back(remark);
    report.updated.findings[result.id] = {result.lowering, result.outcome.backend, marks, message};
  }

  void compareReach(const std::string &lowering, const Reach &now) {
    Reach &updated = report.updated.reach[lowering];
    Reach before = std::exchange(updated, now);
    bool isSame = isSameSweep(lowering);
    // With other passes, other programs are unsupported.
    if (before.programs == 0 || (isSame && before.pipelinesHash != now.pipelinesHash))
      return;
    if (isSame)
      updated.judged.insert(before.judged.begin(), before.judged.end());
    Remark remark = {Remark::Held, lowering, "reach"};
    for (auto [name, isWanted] : llvm::zip(backendNames, options.wanted)) {
      auto earlier = before.judged.find(name.str());
      if (!isWanted || earlier == before.judged.end())
        continue;
      uint64_t count = now.judged.contains(name.str()) ? now.judged.at(name.str()) : 0;
      if (isSame ? count >= earlier->second
                 : double(count) / double(now.programs) + shareSlack >=
                       double(earlier->second) / double(before.programs))
        continue;
      remark.kind = Remark::Fallen;
      remark.message +=
          formatv("{0}{1} checked {2} of the sweep's {3} programs, down from {4} of {5}",
                  remark.message.empty() ? "" : "; ", name, grouped(count), grouped(now.programs),
                  grouped(earlier->second), grouped(before.programs));
    }
    if (!isSame && !remark.fails())
      remark.message = "the known findings are from another sweep, so they are matched by id "
                       "alone until 'lockstep gate --update'";
    report.remarks.push_back(remark);
  }

  const GateOptions &options;
  const KnownFile &known;
  Survey &found;
  GateReport report;
};

} // namespace

StringRef Remark::kindName() const {
  constexpr std::array names = {"new", "changed", "fallen", "known", "fixed", "held"};
  return names[kind];
}

llvm::Expected<GateReport> judgeGate(const GateOptions &options, const KnownFile &known,
                                     JudgePool &judges) {
  SurveyOptions surveying = options.survey;
  surveying.isKnown = [&](StringRef id, const Marks &marks) {
    auto entry = known.findings.find(id.str());
    return entry != known.findings.end() && changedOps(entry->second, marks).empty();
  };
  llvm::Expected<Survey> found = survey(surveying, judges);
  if (!found)
    return found.takeError();
  if (llvm::Error error = addFuzzing(options, *found, judges))
    return error;
  dropErratic(*found);
  return Comparison(options, known, *found).run();
}

} // namespace lockstep
