#include "backends/Context.h"
#include "fuzz/Sequence.h"
#include "reference/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

#include <gmock/gmock.h>

using namespace mlir;

namespace lockstep {
namespace {

class Generators : public testing::Test {
protected:
  static Sequence sequenceOf(StringRef lowering) {
    return {.seed = 5, .lowerings = {findPreset(lowering)}};
  }

  /// The ops of 3,000 programs, each of which must be valid, large enough and printable.
  llvm::StringSet<> survey(StringRef lowering) {
    llvm::StringSet<> seen;
    for (uint64_t index = 0; index < 3000; ++index) {
      Program program = sequenceOf(lowering).at(index, {}, context.get()).program;
      EXPECT_TRUE(succeeded(verify(*program.module))) << index;
      EXPECT_GE(opNamesOf(program).size(), 20U) << index;
      if (index % 10 == 0)
        EXPECT_EQ(
            llvm::toString(parseModule(toTestFile(program, "", ""), context.get()).takeError()), "")
            << index;
      program.module->walk([&](Operation *op) { seen.insert(op->getName().getStringRef()); });
    }
    return seen;
  }

  /// The ops that the reference models, starting with one of `prefixes`, and that were not `seen`.
  static std::vector<StringRef> missing(const llvm::StringSet<> &seen,
                                        ArrayRef<StringRef> prefixes) {
    std::vector<StringRef> names = OpTable::get().names();
    llvm::erase_if(names, [&](StringRef name) {
      return seen.contains(name) ||
             llvm::none_of(prefixes, [&](StringRef each) { return name.starts_with(each); });
    });
    return names;
  }

  std::unique_ptr<MLIRContext> context = makeContext();
};

TEST_F(Generators, ArithCoversWhatTheReferenceModels) {
  EXPECT_THAT(missing(survey("arith-to-spirv"), {"arith.", "math.", "func.", "scf.", "cf."}),
              testing::ElementsAre("cf.assert", "scf.parallel", "scf.reduce", "scf.reduce.return"));
}

TEST_F(Generators, SpirvCoversWhatTheReferenceModels) {
  EXPECT_THAT(missing(survey("spirv-to-llvm"), {"spirv."}),
              testing::ElementsAre("spirv.KHR.AssumeTrue"));
}

TEST_F(Generators, AnyBytesGiveAValidProgram) {
  Choices random(1);
  for (const Preset &preset : presets()) {
    for (int round = 0; round < 100; ++round) {
      std::vector<uint8_t> bytes(random.below(600));
      for (uint8_t &byte : bytes)
        byte = round % 4 == 0 ? round : random.bits();
      Choices choices(bytes);
      EXPECT_TRUE(succeeded(verify(*preset.generate(context.get(), choices, {}).program.module)))
          << preset.name.str();
    }
  }
}

TEST_F(Generators, AvoidedOpsBecomeRareButNotExtinct) {
  Sequence sequence = sequenceOf("arith-to-spirv");
  FeatureSet avoided;
  auto programsWithXor = [&](FeatureSet *learned) {
    unsigned count = 0;
    for (uint64_t index = 0; index < 2000; ++index) {
      Program program = sequence.at(index, learned ? FeatureSet() : avoided, context.get()).program;
      count += program.module
                   ->walk([&](arith::XOrIOp op) {
                     if (learned)
                       learned->insert(Target(op).featuresOf(op).op);
                     return WalkResult::interrupt();
                   })
                   .wasInterrupted();
    }
    return count;
  };
  unsigned usual = programsWithXor(&avoided);
  unsigned steered = programsWithXor(nullptr);
  EXPECT_GT(steered, 0U);
  EXPECT_LT(steered, usual / 20);
}

} // namespace
} // namespace lockstep
