#include "backends/Compiler.h"
#include "backends/Context.h"
#include "backends/Pipeline.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace lockstep {

std::string Compiler::version() { return "MLIR " LLVM_VERSION_STRING; }

std::string nestExplicitly(StringRef pipeline) {
  registerAllPasses();
  std::optional<std::vector<Stage>> stages = llvm::expectedToOptional(parseStages(pipeline));
  if (!stages)
    return pipeline.str();
  for (Stage &stage : *stages) {
    // MLIR's parser of pipelines never nests, so the pass is added as its flag would add it.
    OpPassManager passes(ModuleOp::getOperationName(), OpPassManager::Nesting::Implicit);
    const PassInfo *info = stage.nesting.empty() ? PassInfo::lookup(stage.pass) : nullptr;
    if (!info || failed(info->addToPipeline(passes, "", [](const Twine &) { return failure(); })))
      continue;
    std::string text;
    llvm::raw_string_ostream stream(text);
    passes.printAsTextualPipeline(stream);
    if (auto nested = llvm::expectedToOptional(parseStages(text)); nested && !nested->empty())
      stage.nesting = nested->front().nesting;
  }
  return toPipeline(*stages);
}

} // namespace lockstep
