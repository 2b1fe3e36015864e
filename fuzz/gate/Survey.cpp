#include "fuzz/gate/Survey.h"

#include "backends/Context.h"
#include "fuzz/check/Check.h"
#include "fuzz/gate/Cells.h"
#include "fuzz/reduce/Cause.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lockstep {
namespace {

std::string hashOf(StringRef text) {
  return llvm::formatv("{0:x-8}", uint32_t(llvm::xxh3_64bits(text)));
}

/// Whether it would be the same on any machine, with any other backends.
bool isPortable(const Outcome &outcome) {
  return outcome.backend.empty() || outcome.backend == backendNames[Interp];
}

/// Failures that are alike, of which only the first is traced to its cause.
struct Group {
  size_t lowering;
  Case first;
  Outcome outcome;
  std::string op;
  uint64_t count = 0;
  std::string mark;
  Triage triage;
};

class Surveyor {
public:
  Surveyor(const SurveyOptions &options, JudgePool &judges)
      : options(options), lowerings(options.sequence.lowerings), judges(judges) {}

  llvm::Expected<Survey> run() {
    std::vector<std::vector<Case>> cells(lowerings.size());
    judges.forEach(lowerings.size(), [&](size_t lowering, RemoteJudge &) {
      Sequence one = options.sequence;
      one.lowerings = {lowerings[lowering]};
      cells[lowering] = cellsOf(one, options.backends);
    });
    for (size_t lowering = 0; lowering < lowerings.size(); ++lowering) {
      if (llvm::Error error = checkCorpus(lowering))
        return error;
      sweep(lowering, cells[lowering]);
    }
    nameCauses();
    writeFindings();
    return std::move(result);
  }

private:
  llvm::Error checkCorpus(size_t lowering) {
    std::string folder = options.corpus + "/" + lowerings[lowering]->name.str();
    if (options.corpus.empty() || !llvm::sys::fs::is_directory(folder))
      return llvm::Error::success();
    llvm::Expected<std::vector<std::string>> files = expandFolders(folder);
    if (!files)
      return files.takeError();
    CheckOptions check = {.pipelines = options.sequence.pipelines,
                          .isLinked = judges.front().toolchain().opt.empty(),
                          .backends = options.backends};
    CheckReport report = checkFiles(*files, check, judges);
    if (!report.errors.empty())
      return llvm::createStringError(report.errors.front());
    // Only the sweep knows which of its programs are kernels.
    report.summary.tally.vectorized = 0;
    result.summary += report.summary;
    for (const auto &[item, outcome] : report.failures)
      addFailure(lowering, item, outcome, /*isMarked=*/false);
    // A pass that reads stray memory may give up in a used worker, and crash in a fresh one.
    for (const Case &item : report.declined)
      if (Outcome outcome = judges.front().judgeAfresh(item); isFinding(outcome.verdict))
        addFailure(lowering, item, outcome, /*isMarked=*/false);
    return llvm::Error::success();
  }

  void sweep(size_t lowering, ArrayRef<Case> cells) {
    std::vector<Outcome> outcomes = judges.judge(cells);
    // As in the corpus, a pass may give up in a used worker on an op that it is known to crash on.
    for (auto [cell, outcome] : llvm::zip(cells, outcomes))
      if (outcome.verdict == Verdict::Unsupported && llvm::any_of(groups, [&](const Group &group) {
            return group.outcome.verdict == Verdict::Crash && group.op == outcome.op &&
                   group.outcome.pass == outcome.pass;
          }))
        outcome = judges.front().judgeAfresh(cell);
    Reach &reach = result.reach[lowerings[lowering]->name.str()];
    reach.programs = cells.size();
    for (auto [cell, outcome] : llvm::zip(cells, outcomes)) {
      reach.programsHash = hashOf(reach.programsHash + cell.text + std::to_string(cell.inputs));
      reach.pipelinesHash = hashOf(reach.pipelinesHash + cell.pipeline);
      for (BackendKind kind : {Interp, Cpu, Vulkan})
        if (options.backends[kind])
          reach.judged[backendNames[kind].str()] +=
              (isFinding(outcome.verdict) && (kind != Interp || isPortable(outcome))) ||
              (outcome.verdict != Verdict::Unsupported && outcome.tally.checksByBackend[kind] > 0);
      result.summary.tally += outcome.tally;
      ++result.summary.tally.programs;
      result.summary.tally.kernels += lowerings[lowering]->vectorizes;
      result.summary.countIfUnsupported(outcome);
      if (isFinding(outcome.verdict))
        addFailure(lowering, cell, outcome, /*isMarked=*/isPortable(outcome));
    }
  }

  void addFailure(size_t lowering, const Case &item, const Outcome &outcome, bool isMarked) {
    Failure failure = failureOf(item, outcome, context.get());
    Operation *root = rootOf(failure.program, outcome);
    std::string op = root->getName().getStringRef().str();
    // The cause of the unreduced program is no true id, but it tells what could differ.
    auto [place, isNew] =
        positions.try_emplace(op + (isPortable(outcome) ? " " : " here ") +
                                  causeOf(lowerings[lowering]->name, failure.program, outcome),
                              groups.size());
    Group &group =
        isNew ? groups.emplace_back(Group{lowering, item, outcome, op}) : groups[place->second];
    ++group.count;
    if (readsStrayMemory(outcome) && outcome.verdict != Verdict::Crash)
      result.erratic.emplace(outcome.pass, op);
    if (!isMarked)
      return;
    if (readsStrayMemory(outcome)) {
      group.mark = "crash";
      return;
    }
    std::string seen;
    if (outcome.counterexample) {
      for (const Counterexample::Argument &argument : outcome.counterexample->arguments)
        seen += argument.literal;
      seen += outcome.counterexample->observations.front().value;
    }
    group.mark = hashOf(group.mark + item.text + seen);
  }

  /// Only ids that are known by then are left unreduced.
  void triageGroups(ArrayRef<Group *> chosen, bool areKnown) {
    std::map<const RemoteJudge *, std::unique_ptr<MLIRContext>> contexts;
    std::mutex mutex;
    judges.forEach(chosen.size(), [&](size_t index, RemoteJudge &judge) {
      std::unique_ptr<MLIRContext> &own = (std::scoped_lock(mutex), contexts[&judge]);
      if (!own)
        own = makeContext();
      Group &group = *chosen[index];
      group.triage = triage(failureOf(group.first, group.outcome, own.get()), judge,
                            {.lowering = lowerings[group.lowering]->name,
                             .backends = options.backends,
                             .isKnown = [&](StringRef) { return areKnown; }});
    });
  }

  void nameCauses() {
    triageGroups(llvm::to_vector(llvm::make_pointer_range(groups)), /*areKnown=*/true);
    for (Group &group : groups) {
      const std::string &id = group.triage.id;
      auto [finding, isNew] = result.findings.try_emplace(id);
      if (isNew) {
        firsts.push_back(&group);
        finding->second.result = {.function = group.first.function,
                                  .lowering = lowerings[group.lowering]->name.str(),
                                  .pipeline = group.first.pipeline,
                                  .outcome = group.outcome,
                                  .ops = {group.op},
                                  .id = id};
      }
      finding->second.result.hits += group.count;
      Marks &marks = result.marks[id];
      if (!group.mark.empty())
        marks[group.op] = group.mark == "crash" ? group.mark : hashOf(marks[group.op] + group.mark);
      for (const auto &[kind, symptom] : group.triage.sites)
        if (isPortable(group.outcome))
          result.lessons.push_back({group.lowering, kind, symptom, id});
    }
  }

  void writeFindings() {
    llvm::erase_if(firsts, [&](Group *group) {
      return options.isKnown(group->triage.id, result.marks[group->triage.id]);
    });
    auto ids = llvm::map_to_vector(firsts, [](Group *group) { return group->triage.id; });
    triageGroups(firsts, /*areKnown=*/false);
    for (auto [group, id] : llvm::zip(firsts, ids)) {
      uint64_t hits = result.findings[id].result.hits;
      if (!group->triage.finding) {
        result.summary.countIfUnsupported(unrepeated(group->outcome));
        result.findings.erase(id);
        std::erase_if(result.lessons, [&](const Lesson &lesson) { return lesson.id == id; });
        continue;
      }
      Result &written = (result.findings[id] = std::move(*group->triage.finding)).result;
      written.id = id;
      written.hits = hits;
    }
  }

  const SurveyOptions &options;
  ArrayRef<const Preset *> lowerings;
  JudgePool &judges;
  std::unique_ptr<MLIRContext> context = makeContext();
  std::deque<Group> groups;
  std::map<std::string, size_t> positions;
  /// The first group of each cause.
  SmallVector<Group *> firsts;
  Survey result;
};

} // namespace

llvm::Expected<Survey> survey(const SurveyOptions &options, JudgePool &judges) {
  return Surveyor(options, judges).run();
}

} // namespace lockstep
