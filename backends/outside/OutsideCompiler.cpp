// Modules travel to the tool as text without locations. What comes back is located by the lines of
// that text, which lead back to the source's ops.
#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "backends/outside/Spelling.h"
#include "backends/outside/Tool.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Config/llvm-config.h"

#include <map>

using namespace mlir;

namespace lockstep {
namespace {

/// A result is kept until this many have followed it, or their sources total this many bytes.
constexpr size_t maxKept = 2048;
constexpr size_t maxKeptBytes = 1 << 24;

/// What the tool made of one module.
struct Entry {
  /// Null after a failure, unless that left invalid IR which can be read.
  OwningOpRef<ModuleOp> module;
  /// For each op of `module`, in the order of a walk, its line in the source's text.
  std::vector<unsigned> lines;
  std::optional<CompileFailure> failure;
  unsigned failingLine = 0;
};

/// The stages up to the last run of `pass`; all, if it is not among them.
std::string pipelineUpTo(StringRef pipeline, StringRef pass) {
  std::vector<Stage> stages = llvm::cantFail(parseStages(pipeline));
  while (!stages.empty() && stages.back().pass != pass)
    stages.pop_back();
  return stages.empty() ? pipeline.str() : toPipeline(stages);
}

class OutsideCompiler final : public Compiler {
public:
  OutsideCompiler(MLIRContext *context, Tool tool) : context(context), tool(std::move(tool)) {}

  bool prefersBatches() const override { return true; }

  void prefetch(ArrayRef<Request> requests) override {
    std::vector<Tool::Job> jobs;
    for (const Request &request : requests)
      jobs.push_back({print(request.module, nullptr), request.pipeline});
    fetch(std::move(jobs));
  }

  std::optional<CompileFailure> compile(OwningOpRef<ModuleOp> &module,
                                        StringRef pipeline) override {
    AsmState::LocationMap positions;
    Key key = {print(*module, &positions), pipeline.str()};
    if (!entries.contains(key))
      fetch({{key.first, key.second}});
    const Entry &entry = entries.at(key);
    std::map<unsigned, Location> sources = {{0, module->getLoc()}};
    for (auto [op, position] : positions)
      sources.insert_or_assign(position.first, op->getLoc());
    auto sourceOf = [&](unsigned line) { return std::prev(sources.upper_bound(line))->second; };

    std::optional<CompileFailure> failure = entry.failure;
    if (failure && entry.failingLine)
      failure->location = sourceOf(entry.failingLine);
    if (entry.module) {
      module = entry.module.get().clone();
      const unsigned *line = entry.lines.data();
      module->walk([&](Operation *op) { op->setLoc(sourceOf(*line++)); });
    } else {
      module = nullptr;
    }
    return failure;
  }

  std::string version() override { return tool.version(); }

private:
  /// A module's text and a pipeline.
  using Key = std::pair<std::string, std::string>;

  /// A job, as it is sent, with the place for its result.
  struct Jobs {
    void add(Tool::Job job, Entry *entry) {
      jobs.push_back(std::move(job));
      targets.push_back(entry);
    }

    std::vector<Tool::Job> jobs;
    std::vector<Entry *> targets;
  };

  static std::string print(ModuleOp module, AsmState::LocationMap *positions) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    // MLIR cannot read its own form of a sparse tensor that has no array but its values.
    WalkResult search = module.walk([](Operation *op) {
      return WalkResult(failure(op->getName().getStringRef() == "sparse_tensor.assemble" &&
                                op->getNumOperands() == 1));
    });
    AsmState state(module,
                   OpPrintingFlags().assumeVerified().printGenericOpForm(search.wasInterrupted()),
                   positions);
    module->print(stream, state);
    return text;
  }

  void forgetIfFull() {
    if (entries.size() < maxKept && keptBytes < maxKeptBytes)
      return;
    older = std::exchange(entries, {});
    keptBytes = 0;
  }

  /// Gives each of `wanted` an entry. One launch does for most; a second tells a pass that gives up
  /// from one that leaves invalid IR, and a third has unreadable output printed in another form.
  void fetch(std::vector<Tool::Job> wanted) {
    forgetIfFull();
    Jobs first;
    for (Tool::Job &job : wanted) {
      entries.insert(older.extract({job.module, job.pipeline}));
      auto [known, isNew] = entries.try_emplace({job.module, job.pipeline});
      keptBytes += isNew ? job.module.size() : 0;
      if (!isNew)
        continue;
      auto [nested, isFirst] = pipelines.try_emplace(job.pipeline);
      if (isFirst)
        nested->second = nestExplicitly(job.pipeline);
      first.add({respell(std::move(job.module), version()), nested->second}, &known->second);
    }
    Jobs unverified;
    Jobs unreadable;
    for (auto [job, entry, answer] : llvm::zip(first.jobs, first.targets, tool.run(first.jobs))) {
      if (answer.output.empty()) {
        noteFailure(job, answer, *entry);
        if (!mayBeInvalid(*entry->failure))
          continue;
        if (auto known = kinds.find(signOf(*entry->failure)); known != kinds.end())
          entry->failure->kind = known->second;
        else
          unverified.add({job.module, pipelineUpTo(job.pipeline, entry->failure->pass), false},
                         entry);
        continue;
      }
      entry->failure = read(answer, /*verifies=*/true, *entry);
      if (entry->failure)
        unreadable.add(job, entry);
    }
    for (auto [entry, answer] : llvm::zip(unverified.targets, tool.run(unverified.jobs))) {
      // Some IR is so broken that printing it crashes.
      if (!answer.output.empty() || answer.failure.kind == CompileFailure::Crashed)
        entry->failure->kind = CompileFailure::InvalidIR;
      if (!answer.output.empty())
        read(answer, /*verifies=*/false, *entry);
      kinds[signOf(*entry->failure)] = entry->failure->kind;
    }
    for (auto [entry, answer] :
         llvm::zip(unreadable.targets, tool.run(unreadable.jobs, /*printsGenericForm=*/true)))
      if (!answer.output.empty() && !read(answer, /*verifies=*/true, *entry))
        entry->failure.reset();
  }

  static bool mayBeInvalid(const CompileFailure &failure) {
    return failure.kind == CompileFailure::Declined && !failure.pass.empty() &&
           !StringRef(failure.message).starts_with("failed to legalize");
  }

  /// Enough of a message to tell whether the verifier or the pass itself is speaking.
  static std::string signOf(const CompileFailure &failure) {
    constexpr size_t length = 48;
    return failure.pass + " " + failure.message.substr(0, length);
  }

  static void noteFailure(const Tool::Job &job, const Tool::Answer &answer, Entry &entry) {
    CompileFailure &failure = entry.failure.emplace(answer.failure);
    entry.failingLine = answer.line;
    if (!failure.pass.empty())
      return;
    if (failure.kind == CompileFailure::Declined)
      failure.message.insert(0, answer.line ? "the compiler cannot parse the program: "
                                            : startFailure.data());
    else if (std::vector<Stage> stages = llvm::cantFail(parseStages(job.pipeline)); !stages.empty())
      failure.pass = stages.front().pass;
  }

  /// The tool's verifier had the say on validity. What only ours rejects is another release's IR.
  std::optional<CompileFailure> read(const Tool::Answer &answer, bool verifies, Entry &entry) {
    FirstError error(context);
    entry.module = parseSourceString<ModuleOp>(respellOutput(answer.output, version()),
                                               ParserConfig(context, verifies));
    if (!entry.module)
      return CompileFailure{.message = "MLIR " LLVM_VERSION_STRING
                                       " cannot parse the compiler's output: " +
                                       error.message};
    entry.module->walk([&](Operation *op) { entry.lines.push_back(answer.lineOf(op->getLoc())); });
    return std::nullopt;
  }

  MLIRContext *context;
  Tool tool;
  /// Each pipeline in the form that the tool takes.
  llvm::StringMap<std::string> pipelines;
  /// By `signOf`, what a second launch has shown.
  llvm::StringMap<CompileFailure::Kind> kinds;
  std::map<Key, Entry> entries;
  std::map<Key, Entry> older;
  size_t keptBytes = 0;
};

} // namespace

std::unique_ptr<Compiler> makeOutsideCompiler(MLIRContext *context, std::string path,
                                              std::vector<std::string> plugins,
                                              unsigned timeoutSeconds) {
  return std::make_unique<OutsideCompiler>(
      context, Tool(std::move(path), std::move(plugins), timeoutSeconds));
}

} // namespace lockstep
