#include "fuzz/generators/SparsePipelines.h"

#include "llvm/Support/FormatVariadic.h"

namespace lockstep {

std::string drawSparsePipeline(Choices &choices, unsigned vl, bool mayUseRuntimeLibrary) {
  bool hasNarrowIndices = choices.percent(50);
  if (choices.percent(12))
    return llvm::formatv(
        "sparsifier{{vl={0} enable-index-optimizations={1} enable-runtime-library={2}}", vl,
        hasNarrowIndices, mayUseRuntimeLibrary && choices.percent(50));
  std::string scalar = "linalg-generalize-named-ops,pre-sparsification-rewrite,sparse-reinterpret-"
                       "map,sparsification";
  // On its own, MLIR's vectorizer fails without lanes.
  return vl == 0 ? scalar
                 : llvm::formatv("{0},sparse-vectorization{{vl={1} enable-simd-index32={2}}",
                                 scalar, vl, hasNarrowIndices)
                       .str();
}

} // namespace lockstep
