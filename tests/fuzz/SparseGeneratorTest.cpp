// Properties of the sparse generator, over a fixed range of seeds.
#include "backends/Context.h"
#include "fuzz/KernelTraits.h"
#include "fuzz/Sequence.h"
#include "reference/Values.h"

#include "mlir/IR/Verifier.h"

#include <gmock/gmock.h>

using namespace mlir;

namespace lockstep {
namespace {

constexpr uint64_t programs = 1500;

class SparseGenerator : public testing::Test {
protected:
  Sequence::Item generate(uint64_t index, const FeatureSet &avoided = {}) {
    return Sequence{.seed = 5, .lowerings = {findPreset("sparse-vectorize")}}.at(index, avoided,
                                                                                 context.get());
  }

  static Operation *firstKernelOf(const Program &program) {
    return &*llvm::find_if(program.function().front(), [](Operation &op) { return traitsOf(&op); });
  }

  std::unique_ptr<MLIRContext> context = makeContext();
};

TEST_F(SparseGenerator, MakesValidProgramsWithALineForEachOp) {
  for (uint64_t index = 0; index < programs; ++index) {
    Program program = generate(index).program;
    FirstError error(context.get());
    ASSERT_TRUE(succeeded(verify(*program.module))) << error.message << toText(*program.module);
    llvm::DenseSet<uint64_t> lines;
    program.function().walk([&](Operation *op) {
      EXPECT_TRUE(lines.insert(placeOf(op->getLoc()).line).second) << index;
    });
    if (index % 5 == 0)
      EXPECT_EQ(llvm::toString(parseModule(toText(*program.module), context.get()).takeError()), "")
          << index;
  }
}

TEST_F(SparseGenerator, CoversEncodingsTypesOpsAndOptions) {
  std::string text;
  KernelTraits seen = 0;
  for (uint64_t index = 0; index < programs; ++index) {
    Sequence::Item item = generate(index);
    text += item.pipeline + toText(*item.program.module);
    seen |= *traitsOf(firstKernelOf(item.program));
  }
  EXPECT_EQ(namesOf(seen), namesOf(~0U));
  for (StringRef wanted : {"(d0 : dense, d1 : compressed)",
                           "(d1 : dense, d0 : compressed)",
                           "(d0 : compressed, d1 : compressed)",
                           "structured[2, 4]",
                           "posWidth = 8",
                           "posWidth = 64",
                           "crdWidth = 8",
                           "crdWidth = 16",
                           "crdWidth = 32",
                           "xi1,",
                           "xi13,",
                           "xbf16,",
                           "xf8E5M2,",
                           "?x?x?",
                           "linalg.matmul",
                           "linalg.matvec",
                           "sparse_tensor.convert",
                           "vl=0",
                           "vl=16",
                           "enable-simd-index32=true",
                           "enable-simd-index32=false",
                           "enable-runtime-library=true"})
    EXPECT_TRUE(StringRef(text).contains(wanted)) << wanted.str();
}

TEST_F(SparseGenerator, AKindCoversKernelsWithMoreTraitsAndBecomesRare) {
  auto kindOf = [](Operation *kernel) { return Target(kernel).featuresOf(kernel).kind; };
  Feature plainest = 0;
  for (uint64_t index = 0; !plainest; ++index)
    if (Program program = generate(index).program;
        namesOf(*traitsOf(firstKernelOf(program))) == "reduction")
      plainest = kindOf(firstKernelOf(program));
  auto reductions = [&](const FeatureSet &avoided) {
    unsigned count = 0;
    for (uint64_t index = 0; index < 500; ++index) {
      Program program = generate(index, avoided).program;
      Operation *kernel = firstKernelOf(program);
      bool reduces = StringRef(namesOf(*traitsOf(kernel))).contains("reduction");
      EXPECT_EQ(isOfKind(kindOf(kernel), plainest), reduces) << index;
      count += reduces;
    }
    return count;
  };
  EXPECT_LT(reductions({plainest}), reductions({}) / 3);
}

} // namespace
} // namespace lockstep
