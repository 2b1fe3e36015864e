#include "lowerings/sparsifier/Sparsifier.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/Pipelines/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr StringLiteral whole = "sparsifier";
constexpr StringLiteral core = "sparsification-and-bufferization";
constexpr StringLiteral ours = "lockstep-";

bool hasSparse(TypeRange types) {
  return llvm::any_of(types, [](Type type) {
    return isa<TensorType>(type) && sparse_tensor::getSparseTensorEncoding(type);
  });
}

template <typename Derived>
struct BufferizingPass : PassWrapper<Derived, OperationPass<ModuleOp>> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<bufferization::BufferizationDialect, linalg::LinalgDialect,
                    memref::MemRefDialect, scf::SCFDialect>();
  }

private:
  friend Derived;
  BufferizingPass() = default;
};

struct InsertCopies final : BufferizingPass<InsertCopies> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InsertCopies)
  StringRef getArgument() const override { return "sparsifier-insert-copies"; }
  StringRef getDescription() const override {
    return "Copy the tensors that cannot be written in place, as the sparsifier does";
  }
  void runOnOperation() override {
    if (failed(bufferization::insertTensorCopies(getOperation(),
                                                 getBufferizationOptionsForSparsification(false),
                                                 bufferization::BufferizationState())))
      signalPassFailure();
  }
};

struct BufferizeDense final : BufferizingPass<BufferizeDense> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BufferizeDense)
  StringRef getArgument() const override { return "sparsifier-bufferize"; }
  StringRef getDescription() const override {
    return "Bufferize dense tensors in place, as the sparsifier does";
  }
  void runOnOperation() override {
    bufferization::OneShotBufferizationOptions options =
        getBufferizationOptionsForSparsification(false);
    options.opFilter.denyOperation([](Operation *op) {
      auto function = dyn_cast<func::FuncOp>(op);
      return hasSparse(op->getOperandTypes()) || hasSparse(op->getResultTypes()) ||
             (function &&
              (hasSparse(function.getArgumentTypes()) || hasSparse(function.getResultTypes())));
    });
    bufferization::BufferizationState state;
    if (failed(bufferization::bufferizeModuleOp(getOperation(), options, state)))
      return signalPassFailure();
    bufferization::removeBufferizationAttributesInModule(getOperation());
  }
};

/// What the core pass does not print among its options.
struct Storage {
  bool usesLibrary = false;
  bool deallocates = false;
  bool initializes = false;
};

/// `printed` holds all options of the core pass.
std::string coreSteps(StringRef printed, Storage storage, bool isOurs) {
  auto option = [&](StringRef name) {
    return printed.substr(printed.find((name + "=").str())).split(' ').first.str();
  };
  auto flag = [](StringRef name, bool value) { return name.str() + (value ? "=true" : "=false"); };
  std::string library = flag("enable-runtime-library", storage.usesLibrary);
  std::string initialization = flag("enable-buffer-initialization", storage.initializes);
  std::vector<std::string> steps = {
      "pre-sparsification-rewrite", "func.func(empty-tensor-to-alloc-tensor)",
      "sparsifier-insert-copies", "sparse-reinterpret-map",
      llvm::formatv("sparsification{{{0} {1} {2}}", library, option("parallelization-strategy"),
                    option("sparse-emit-strategy"))};
  if (printed.contains("=sparse-iterator"))
    steps.emplace_back("func.func(sparse-space-collapse,lower-sparse-iteration-to-scf)");
  llvm::append_values(steps, "func.func(stage-sparse-ops)",
                      "lower-sparse-ops-to-foreach{" + library + "}",
                      "sparse-reinterpret-map{scope=except-generic}",
                      "func.func(lower-sparse-foreach-to-scf)", "loop-invariant-code-motion");
  if (option("vl") != "vl=0")
    steps.push_back(llvm::formatv(
        "{0}{{{1} {2} {3}}", isOurs ? "lockstep-sparse-vectorize" : "sparse-vectorization",
        option("vl"), option("enable-simd-index32"), option("enable-vla-vectorization")));
  if (storage.usesLibrary)
    steps.emplace_back("sparse-tensor-conversion");
  else
    llvm::append_values(steps,
                        "sparse-tensor-codegen{" + initialization + " " +
                            flag("create-sparse-deallocs", storage.deallocates) + "}",
                        "sparse-buffer-rewrite{" + initialization + "}");
  steps.emplace_back("sparsifier-bufferize");
  return llvm::join(steps, ",");
}

} // namespace

std::optional<std::string> expandSparsifier(StringRef name, StringRef options) {
  bool isOurs = name.consume_front(ours);
  OpPassManager passes(ModuleOp::getOperationName());
  if ((name != whole && name != core) ||
      failed(parsePassPipeline((name + "{" + options + "}").str(), passes, llvm::nulls())))
    return std::nullopt;
  Storage storage;
  if (name == whole) {
    auto parsed = sparse_tensor::SparsifierOptions::createFromString(options);
    if (parsed->testBufferizationAnalysisOnly || parsed->gpuTriple.hasValue())
      return std::nullopt;
    storage = {parsed->enableRuntimeLibrary, parsed->createSparseDeallocs,
               parsed->enableBufferInitialization};
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  passes.printAsTextualPipeline(stream);
  auto [before, rest] = StringRef(text).split('(').second.drop_back().split((core + "{").str());
  auto [printed, after] = rest.split('}');
  if (printed.contains("enable-gpu-libgen=true") || options.contains("enable-gpu-libgen"))
    return std::nullopt;
  return (before + coreSteps(printed, storage, isOurs) + after).str();
}

void registerSparsifier() {
  registerPass([] { return std::make_unique<InsertCopies>(); });
  registerPass([] { return std::make_unique<BufferizeDense>(); });
  for (StringRef original : {whole, core}) {
    std::string name = (ours + original).str();
    if (PassPipelineInfo::lookup(name))
      continue;
    registerPassPipeline(
        name, ("MLIR's " + original + ", with Lockstep's vectorizer").str(),
        [name](OpPassManager &passes, StringRef options,
               function_ref<LogicalResult(const Twine &)> fail) {
          std::optional<std::string> steps = expandSparsifier(name, options);
          return steps ? parsePassPipeline(*steps, passes)
                       : fail(name + " does not take the options '" + options + "'");
        },
        [](auto) {});
  }
}

} // namespace lockstep
