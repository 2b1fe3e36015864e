#include "backends/Finishing.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"
#include "reference/sparse/Format.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace lockstep {
namespace {

bool isSimpleCast(Operation *op) {
  return isa_and_nonnull<UnrealizedConversionCastOp>(op) && op->getNumOperands() == 1 &&
         op->getNumResults() == 1;
}

void absorbCastsOf(BlockArgument argument) {
  SmallVector<Operation *> casts(argument.getUsers());
  if (casts.empty() || !llvm::all_of(casts, [&](Operation *user) {
        return isSimpleCast(user) && user->getResultTypes() == casts.front()->getResultTypes();
      }))
    return;
  argument.setType(casts.front()->getResult(0).getType());
  for (Operation *cast : casts) {
    cast->replaceAllUsesWith(ValueRange(argument));
    cast->erase();
  }
}

} // namespace

void absorbBoundaryCasts(FunctionOpInterface function) {
  SmallVector<Operation *, 1> returns = returnsOf(function);
  if (!isa<func::FuncOp>(function) || returns.size() != 1)
    return;
  for (OpOperand &result : returns.front()->getOpOperands()) {
    Operation *cast = result.get().getDefiningOp();
    if (!isSimpleCast(cast))
      continue;
    result.set(cast->getOperand(0));
    if (cast->use_empty())
      cast->erase();
  }
  llvm::for_each(function.getArguments(), absorbCastsOf);
  function.setType(FunctionType::get(function.getContext(), function.front().getArgumentTypes(),
                                     returns.front()->getOperandTypes()));
}

std::vector<Stage> sparsifyingStages(ModuleOp module, const Census &census) {
  if (!census.hasSparseTensors && !census.has("sparse_tensor"))
    return {};
  bool hasKernels = false;
  // Most sparsified programs need only the last steps.
  bool isStaged = true;
  module->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (!sparse::hasSparse(op->getOperandTypes()) && !sparse::hasSparse(op->getResultTypes()))
      return;
    hasKernels |= name.starts_with("linalg.");
    isStaged &= !name.starts_with("tensor.") &&
                !llvm::is_contained({"convert", "concatenate", "foreach", "crd_translate"},
                                    op->getName().stripDialect());
  });
  std::string passes;
  if (hasKernels)
    passes = "linalg-generalize-named-ops,sparsification-and-bufferization,";
  else if (census.hasSparseTensors)
    passes = std::string(isStaged ? ""
                                  : "func.func(stage-sparse-ops),lower-sparse-ops-to-foreach{"
                                    "enable-runtime-library=false},"
                                    "sparse-reinterpret-map{scope=except-generic},func.func(lower-"
                                    "sparse-foreach-to-scf),") +
             "sparse-tensor-codegen,";
  return llvm::cantFail(parseStages(passes +
                                    "sparse-buffer-rewrite,sparse-storage-specifier-to-llvm,"
                                    "expand-realloc,empty-tensor-to-alloc-tensor"));
}

void markHandedOver(ModuleOp module) {
  module->walk([](bufferization::ToTensorOp op) {
    op.setRestrict(true);
    op.setWritable(true);
  });
}

std::vector<Stage> bufferizingStages(const Census &census) {
  std::vector<Stage> stages;
  if (census.has("tosa"))
    stages.push_back({.pass = "lockstep-tosa-to-linalg"});
  if (census.hasTensors) {
    stages.push_back({.pass = "convert-elementwise-to-linalg"});
    stages.push_back({.pass = "one-shot-bufferize",
                      .options = "bufferize-function-boundaries allow-return-allocs-from-loops "
                                 "function-boundary-type-conversion=identity-layout-map"});
  }
  if (census.hasTensors || census.has("linalg"))
    stages.push_back({.pass = "convert-linalg-to-loops"});
  if (census.hasTensors || census.has("memref"))
    stages.push_back({.pass = "expand-strided-metadata"});
  if (!stages.empty() || census.has("affine"))
    stages.push_back({.pass = "lower-affine"});
  return stages;
}

void toWords(ArrayRef<Element> row, ArrayRef<Run> runs, uint64_t *words) {
  for (auto [at, element] : llvm::enumerate(row))
    words[at] = element.word;
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    if (scalar.format)
      words[at] = someBits(&row[at], scalar).getZExtValue();
  });
}

void fromWords(const uint64_t *words, ArrayRef<Run> runs, Element *row) {
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    if (scalar.width > 64) {
      storeBits(APInt(scalar.width, ArrayRef(words + at, scalar.size())), row + at);
      return;
    }
    uint64_t bits = words[at] & llvm::maskTrailingOnes<uint64_t>(scalar.width);
    row[at] = scalar.format ? floatFromBits(bits, *scalar.format) : Element{bits};
  });
}

} // namespace lockstep
