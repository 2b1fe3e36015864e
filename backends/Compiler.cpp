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
    // Only the refusal tells which op a pass is for.
    OpPassManager passes(ModuleOp::getOperationName());
    if (const PassInfo *info = stage.nesting.empty() ? PassInfo::lookup(stage.pass) : nullptr)
      std::ignore = info->addToPipeline(passes, "", [&](const Twine &refusal) {
        std::string text = refusal.str();
        if (StringRef op = StringRef(text).split("restricted to '").second; !op.empty())
          stage.nesting = {op.split('\'').first.str()};
        return failure();
      });
  }
  return toPipeline(*stages);
}

} // namespace lockstep
