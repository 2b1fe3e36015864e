#include "backends/Compiler.h"
#include "backends/Context.h"
#include "backends/CpuTime.h"
#include "backends/Worker.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace lockstep {
namespace {

/// As with `mlir-opt`'s flags, a pass on functions may be named at the top.
llvm::Error addPasses(StringRef written, OpPassManager &passes) {
  std::string nested = nestExplicitly(written);
  StringRef pipeline = StringRef(nested).trim();
  if (pipeline.consume_front("builtin.module("))
    pipeline.consume_back(")");
  std::string error;
  llvm::raw_string_ostream stream(error);
  if (failed(parsePassPipeline(pipeline, passes, stream))) {
    // The parser's message starts with a position in a buffer that the user never saw.
    StringRef line = StringRef(error).split('\n').first;
    // An option's own parser writes to standard error.
    if (line.empty())
      line = "an option of a pass has a value that it does not take";
    return llvm::createStringError(line.contains("error: ") ? line.split("error: ").second : line);
  }
  return llvm::Error::success();
}

/// The verifier does not look at a constant's data, and whatever reads missing data crashes.
LogicalResult verifyConstants(Operation *root) {
  WalkResult result = root->walk([](Operation *op) -> WalkResult {
    if (op->getNumOperands() > 0 || op->getNumResults() != 1 ||
        !isa<TensorType>(op->getResult(0).getType()))
      return success();
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute.getValue());
          dense && !dense.empty() && dense.getRawData().empty())
        return op->emitOpError("holds a constant without data");
    return success();
  });
  return failure(result.wasInterrupted());
}

/// Tells a pass that gives up from one that leaves invalid IR, which the pass manager does not.
class Watch final : public PassInstrumentation {
public:
  Watch(std::optional<CompileFailure> &failure, bool verifies)
      : failure(failure), verifies(verifies) {}

  void runBeforePass(Pass *pass, Operation *) override {
    if (!pass->getArgument().empty())
      Worker::enterPass(pass->getArgument());
  }

  void runAfterPass(Pass *pass, Operation *op) override {
    if (!verifies || pass->getArgument().empty() ||
        (succeeded(verify(op)) && succeeded(verifyConstants(op))))
      return;
    blame(pass, CompileFailure::InvalidIR);
    signalPassFailure(pass);
  }

  void runAfterPassFailed(Pass *pass, Operation *) override {
    blame(pass, CompileFailure::Declined);
  }

private:
  void blame(Pass *pass, CompileFailure::Kind kind) {
    if (!failure)
      failure = {.kind = kind, .pass = pass->getArgument().str()};
  }

  std::optional<CompileFailure> &failure;
  bool verifies;
};

class LinkedCompiler final : public Compiler {
public:
  LinkedCompiler(MLIRContext *context, LinkedOptions options)
      : context(context), options(options) {}

  std::optional<CompileFailure> compile(OwningOpRef<ModuleOp> &module,
                                        StringRef pipeline) override {
    PhaseScope phase(Phase::Passes);
    std::unique_ptr<PassManager> &passes = managers[pipeline];
    if (!passes) {
      auto built = std::make_unique<PassManager>(context, ModuleOp::getOperationName(),
                                                 PassManager::Nesting::Implicit);
      if (llvm::Error error = addPasses(pipeline, *built))
        return CompileFailure{.message = llvm::toString(std::move(error))};
      built->enableVerifier(false);
      built->addInstrumentation(std::make_unique<Watch>(failure, options.verifies));
      passes = std::move(built);
    }
    failure.reset();
    FirstError error(context);
    bool hasFailed = failed(passes->run(*module));
    Worker::enterPass("");
    // That pass remembers the functions that it has added.
    if (!options.reusesPasses || pipeline.contains("convert-math-to-funcs"))
      managers.erase(pipeline);
    if (!hasFailed && !failure)
      return std::nullopt;
    CompileFailure result = failure.value_or(CompileFailure());
    result.message = error.location ? error.message : "the pass failed without a message";
    result.location = error.location;
    return result;
  }

private:
  MLIRContext *context;
  LinkedOptions options;
  llvm::StringMap<std::unique_ptr<PassManager>> managers;
  std::optional<CompileFailure> failure;
};

} // namespace

std::unique_ptr<Compiler> makeLinkedCompiler(MLIRContext *context, LinkedOptions options) {
  return std::make_unique<LinkedCompiler>(context, options);
}

llvm::Error checkPipeline(StringRef pipeline) {
  registerAllPasses();
  OpPassManager passes(ModuleOp::getOperationName(), OpPassManager::Nesting::Implicit);
  return addPasses(pipeline, passes);
}

} // namespace lockstep
