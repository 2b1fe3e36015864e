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
  std::vector<Stage> stages = llvm::cantFail(parseStages(pipeline));
  for (Stage &stage : stages) {
    OpPassManager passes(ModuleOp::getOperationName(), OpPassManager::Nesting::Implicit);
    if (!stage.nesting.empty() || !PassInfo::lookup(stage.pass) ||
        failed(parsePassPipeline(stage.pass, passes, llvm::nulls())))
      continue;
    std::string text;
    llvm::raw_string_ostream stream(text);
    passes.printAsTextualPipeline(stream);
    if (auto nested = llvm::expectedToOptional(parseStages(text)); nested && !nested->empty())
      stage.nesting = nested->front().nesting;
  }
  return toPipeline(stages);
}

} // namespace lockstep
