#include "fuzz/generators/SparsePipelines.h"

#include "llvm/Support/FormatVariadic.h"

namespace lockstep {

std::string drawSparsePipeline(Choices &choices, unsigned vl, bool mayUseRuntimeLibrary) {
  bool hasNarrowIndices = choices.percent(50);
  if (choices.percent(20))
    return llvm::formatv(
        "sparsifier{{vl={0} enable-index-optimizations={1} enable-runtime-library={2}}", vl,
        hasNarrowIndices, mayUseRuntimeLibrary && choices.percent(50));
  return llvm::formatv(
      "linalg-generalize-named-ops,pre-sparsification-rewrite,sparse-reinterpret-map,"
      "sparsification,sparse-vectorization{{vl={0} enable-simd-index32={1}}",
      vl, hasNarrowIndices);
}

} // namespace lockstep
