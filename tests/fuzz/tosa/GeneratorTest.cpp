// Properties of the TOSA generator, over a fixed range of seeds.
#include "backends/Context.h"
#include "backends/Inspect.h"
#include "fuzz/InputSearch.h"
#include "fuzz/check/LitText.h"
#include "fuzz/generators/Generators.h"
#include "oracles/Expectation.h"
#include "reference/Values.h"
#include "reference/tosa/Signatures.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace mlir;

namespace lockstep {
namespace {

constexpr uint64_t programs = 900;

class TosaGenerator : public testing::Test {
protected:
  Generated generate(uint64_t seed, const Steering &steering = {}) {
    Choices choices(seed);
    return generateTosa(context.get(), choices, steering);
  }

  void expectValid(const Program &program) {
    FirstError error(context.get());
    PassManager validator(context.get());
    ASSERT_TRUE(succeeded(parsePassPipeline("tosa-validate", validator)));
    EXPECT_TRUE(succeeded(verify(*program.module)) && succeeded(validator.run(*program.module)))
        << error.message << "\n"
        << toText(*program.module);
  }

  std::unique_ptr<MLIRContext> context = makeContext();
};

TEST_F(TosaGenerator, MakesValidGraphsOfSixToNineOps) {
  for (uint64_t seed = 0; seed < programs; ++seed) {
    SCOPED_TRACE(seed);
    Generated generated = generate(seed);
    expectValid(generated.program);
    EXPECT_GE(Census(*generated.program.module).ops, 6U);
    EXPECT_LE(Census(*generated.program.module).ops, 9U);
    PassManager prelude(context.get());
    EXPECT_TRUE(generated.prelude.empty() ||
                succeeded(parsePassPipeline(generated.prelude, prelude)));
  }
}

TEST_F(TosaGenerator, MakesValidGraphsFromAnyBytes) {
  for (uint8_t byte : {0, 1, 99, 255}) {
    std::vector<uint8_t> bytes(2000, byte);
    Choices choices(bytes);
    expectValid(generateTosa(context.get(), choices, {}).program);
  }
}

TEST_F(TosaGenerator, MakesGraphsThatParseBack) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    std::string text = printable(*generate(seed).program.module);
    // A context that knows a resource's name would rename it.
    std::unique_ptr<MLIRContext> fresh =
        StringRef(text).contains("dense_resource") ? makeContext() : nullptr;
    auto parsed = parseModule(text, fresh ? fresh.get() : context.get());
    ASSERT_TRUE(bool(parsed)) << llvm::toString(parsed.takeError()) << "\n" << text;
    EXPECT_EQ(printable(**parsed), text);
  }
}

TEST_F(TosaGenerator, GivesTheSameTextForTheSameSeed) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Generated first = generate(seed);
    Generated second = generate(seed);
    EXPECT_EQ(serializeModule(*first.program.module), serializeModule(*second.program.module));
    EXPECT_EQ(first.prelude, second.prelude);
  }
}

TEST_F(TosaGenerator, HasEveryOperatorExecutedOnPredictableInputs) {
  llvm::StringSet<> executed;
  Tally tally;
  for (uint64_t seed = 0; seed < programs; ++seed) {
    Program program = generate(seed).program;
    FunctionOpInterface function = program.function();
    auto inputs = llvm::cantFail(searchInputs(seed, 8)(function, Layout(64)));
    llvm::Expected<Expectation> expectation = expect(function, function, {}, *inputs);
    if (!expectation) {
      ADD_FAILURE() << llvm::toString(expectation.takeError()) << "\n" << toText(*program.module);
      continue;
    }
    tally += expectation->tally;
    // What lies in a region may not have run.
    for (Block *block : {program.module->getBody(), &function.front()})
      for (Operation &op : *block)
        executed.insert(op.getName().stripDialect());
  }
  for (const tosaops::Operator &each : tosaops::operators())
    EXPECT_TRUE(executed.contains(each.name)) << each.name.str();
  EXPECT_GE(double(tally.defined) / double(tally.inputs), 0.85);
  EXPECT_GE(double(tally.constrained) / double(tally.elements), 0.90);
}

TEST_F(TosaGenerator, DoesWithoutWhatItIsSteeredAwayFrom) {
  // Every kind of op in the first few programs is avoided.
  FeatureSet avoided;
  for (uint64_t seed = 0; seed < 5; ++seed) {
    Program program = generate(seed).program;
    program.function().walk([&, target = Target(*program.module)](Operation *op) {
      if (isComputation(op))
        avoided.insert(target.featuresOf(op).kind);
    });
  }
  ASSERT_GT(avoided.size(), 10U);
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Steering steering(avoided, seed);
    Program program = generate(seed, steering).program;
    expectValid(program);
    program.module->walk([&, target = Target(*program.module)](Operation *op) {
      EXPECT_TRUE(!isComputation(op) || steering.allows(target.featuresOf(op))) << toText(*op);
    });
  }
}

} // namespace
} // namespace lockstep
