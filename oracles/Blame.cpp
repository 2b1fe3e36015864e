#include "oracles/Blame.h"

#include "backends/Pipeline.h"

namespace lockstep {

std::optional<std::string> firstWrongPass(Lowerer &lowerer, const Program &program,
                                          llvm::StringRef pipeline, const Expectation &expectation,
                                          bool isVulkanCode) {
  Program current = program.clone();
  for (const Stage &stage : expandStages(llvm::cantFail(parseStages(pipeline)))) {
    std::variant<Program, CompileFailure> next = lowerer.compile(current, toPipeline(stage));
    if (!std::holds_alternative<Program>(next))
      return std::nullopt;
    current = std::get<Program>(std::move(next));
    // IR that cannot be interpreted half-way says nothing about this pass.
    std::optional<Execution> execution =
        llvm::expectedToOptional(interpret(current.function(), expectation, isVulkanCode));
    if (execution && execution->mismatch)
      return stage.pass;
  }
  return std::nullopt;
}

} // namespace lockstep
