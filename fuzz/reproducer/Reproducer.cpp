#include "fuzz/reproducer/Reproducer.h"

#include "fuzz/reproducer/Subject.h"

namespace lockstep {

std::vector<ReproducerFile> makeReproducer(const Program &program, llvm::StringRef pipeline,
                                           const Outcome &outcome, RemoteJudge &judge) {
  Subject subject = {program.clone(), nestExplicitly(pipeline), outcome, judge};
  mlir::FunctionOpInterface function = subject.program.function();
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    if (function.getArgAttr(index, hints::input))
      function.removeArgAttr(index, hints::range);

  bool hasShader = outcome.backend == backendNames[Vulkan] ||
                   (outcome.counterexample &&
                    llvm::any_of(outcome.counterexample->observations, [](const auto &each) {
                      return each.backend == backendNames[Vulkan];
                    }));
  std::string assembly;
  if (hasShader)
    if (std::optional<Facts> facts = llvm::expectedToOptional(subject.ask(Question::Shader)))
      assembly = facts->at("assembly");
  std::string test = writeLitTest(subject);
  std::vector<ReproducerFile> files = {{".mlir", test},
                                       {".md", writeBugReport(subject, test, assembly)}};
  if (!assembly.empty())
    files.push_back({".spvasm", assembly});
  return files;
}

} // namespace lockstep
