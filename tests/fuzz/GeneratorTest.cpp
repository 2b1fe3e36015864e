#include "backends/Context.h"
#include "fuzz/Sequence.h"
#include "reference/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

#include <gmock/gmock.h>
#include <set>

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

  /// Whether the first few programs within these ops and types are valid and compute something.
  bool canNarrow(StringRef lowering, ArrayRef<std::string> ops, ArrayRef<std::string> types) {
    Sequence sequence = sequenceOf(lowering);
    sequence.vocabulary = llvm::cantFail(Vocabulary::parse(ops, types));
    return llvm::all_of(llvm::seq(3), [&](int index) {
      Program program = sequence.at(index, {}, context.get()).program;
      EXPECT_TRUE(succeeded(verify(*program.module))) << llvm::join(ops, ",");
      return !opNamesOf(program).empty();
    });
  }

  /// The ops of the lowering's programs of which none can be made alone.
  std::set<std::string> needingCompany(StringRef lowering) {
    std::set<std::string> names;
    for (uint64_t index = 0; index < 1500; ++index)
      for (StringRef name : opNamesOf(sequenceOf(lowering).at(index, {}, context.get()).program))
        names.emplace(name);
    std::erase_if(names, [&](const std::string &name) { return canNarrow(lowering, name, {}); });
    return names;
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

TEST_F(Generators, EachOpCanBeFuzzedAlone) {
  EXPECT_THAT(needingCompany("arith-to-spirv"), testing::IsEmpty());
  EXPECT_THAT(needingCompany("spirv-to-llvm"),
              testing::UnorderedElementsAre("spirv.AccessChain", "spirv.CopyMemory",
                                            "spirv.EntryPoint", "spirv.ExecutionMode",
                                            "spirv.GlobalVariable", "spirv.Load", "spirv.Store",
                                            "spirv.Undef", "spirv.mlir.addressof"));
  EXPECT_THAT(needingCompany("tosa-to-linalg"),
              testing::UnorderedElementsAre("tosa.variable", "tosa.variable_read",
                                            "tosa.variable_write", "tosa.while_loop"));
}

TEST_F(Generators, EachTypeCanBeFuzzedAlone) {
  for (std::string type : {"i1", "i4", "i8", "i64", "i128", "index", "f8E5M2", "bf16", "f64"})
    EXPECT_TRUE(canNarrow("arith-to-spirv", {}, type)) << type;
  for (std::string type : {"i1", "i16", "ui8", "si64", "f16", "f64"})
    EXPECT_TRUE(canNarrow("spirv-to-llvm", {}, type)) << type;
  EXPECT_FALSE(canNarrow("spirv-to-llvm", {}, {"index"}));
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
