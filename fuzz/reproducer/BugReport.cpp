#include "backends/Pipeline.h"
#include "fuzz/Compilers.h"
#include "fuzz/Markdown.h"
#include "fuzz/Report.h"
#include "fuzz/reproducer/Subject.h"
#include "reference/Values.h"

#include "llvm/Config/llvm-config.h"

using llvm::StringRef;

namespace lockstep {
namespace {

using namespace markdown;

std::string versionsOf(const Subject &subject) {
  const Toolchain &toolchain = subject.judge.toolchain();
  std::string list = "- Compiler: " + plain(versionOf(subject.judge, toolchain.opt)) +
                     (toolchain.opt.empty() ? "" : ", as " + code(toolchain.opt)) + "\n";
  for (const std::string &plugin : toolchain.plugins)
    list += "- Plugin: " + code(plugin) + "\n";
  list += "- Pipeline: " + code(subject.pipeline) + "\n";
  if (!subject.outcome.pattern.empty())
    list += "- At fault: " + code(subject.outcome.pattern) + "\n";
  for (BackendKind kind : {Cpu, Vulkan})
    if (subject.outcome.backend == backendNames[kind])
      if (auto name = llvm::expectedToOptional(subject.judge.describe(kind)))
        list += "- Backend: " + plain(*name) + "\n";
  return list + "- Found by Lockstep " LOCKSTEP_VERSION ", built with MLIR " LLVM_VERSION_STRING
                "\n\n";
}

/// The IR on either side of the blamed pass; or, if no pass of the pipeline is blamed, of all.
std::string changesOf(const Subject &subject) {
  const Outcome &outcome = subject.outcome;
  std::vector<Stage> stages = llvm::cantFail(parseStages(subject.pipeline));
  auto isBlamed = [&](const Stage &stage) { return stage.pass == outcome.pass; };
  // If the pass runs more than once, all its runs lie between the two.
  size_t first = llvm::find_if(stages, isBlamed) - stages.begin();
  size_t end = stages.rend() - llvm::find_if(llvm::reverse(stages), isBlamed);
  std::string who = end == 0 ? "the pipeline" : code(outcome.pass);
  Program bare = subject.program.clone();
  bare.function().removeArgAttrsAttr();
  auto irAfter = [&](size_t count) {
    if (count == 0)
      return block(toText(*bare.module), "mlir");
    llvm::Expected<Facts> facts =
        subject.ask(Question::Lowered, bare, toPipeline(llvm::ArrayRef(stages).take_front(count)));
    return facts ? block(facts->at("ir"), "mlir")
                 : "There is none: " + plain(llvm::toString(facts.takeError())) + "\n\n";
  };
  std::string text = "## IR before " + who + "\n\n" + irAfter(end == 0 ? 0 : first);
  bool isPassDead = outcome.backend.empty() && outcome.verdict != Verdict::InvalidIR;
  if (!isPassDead)
    text += "## IR after " + who + "\n\n" + irAfter(end == 0 ? stages.size() : end);
  return text;
}

} // namespace

std::string writeBugReport(const Subject &subject, StringRef test, StringRef assembly) {
  const Outcome &outcome = subject.outcome;
  std::string text = "# " + plain(headline(outcome)) + "\n\n" + versionsOf(subject);
  if (outcome.counterexample)
    text += "## Input and results\n\nThe program has no undefined behaviour on this input. "
            "`allowed` is what the specifications permit, and `interp` what the lowered IR means."
            "\n\n" +
            block(details(outcome, {}, ""));
  text += changesOf(subject) + "## Test\n\nIt fails for as long as the fault exists.\n\n" +
          block(test, "mlir");
  if (outcome.backend == backendNames[Vulkan] && !assembly.empty())
    text += "## Shader\n\n" + block(assembly);
  text.pop_back();
  return text;
}

} // namespace lockstep
