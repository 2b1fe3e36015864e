#include "api/Matchers.h"
#include "backends/Context.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

namespace lockstep {
namespace {

const std::string subtraction = R"(func.func @subtract(%left: i32, %right: i32) -> i32 {
  %0 = arith.subi %left, %right : i32
  return %0 : i32
}
)";
const std::string addition = R"(func.func @add(%left: i32, %right: i32) -> i32 {
  %0 = arith.addi %left, %right : i32
  return %0 : i32
}
)";

/// Does something to each subtraction.
struct Meddling : PassWrapper<Meddling, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Meddling)
  using Action = void (*)(arith::SubIOp);

  Meddling(StringRef name, Action action) : name(name), action(action) {}
  StringRef getArgument() const override { return name; }
  void runOnOperation() override { getOperation()->walk(action); }

  StringRef name;
  Action action;
};

void define(StringRef name, Meddling::Action action) {
  registerPass([=] { return std::make_unique<Meddling>(name, action); });
}

/// What GoogleTest would print for a source that must not match.
template <typename Source>
std::string complaint(const Source &source, const std::string &pipeline,
                      const OracleOptions &options = {}) {
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(IsPreservedBy(pipeline, options), source, &listener));
  return listener.str();
}

TEST(Matcher, TakesTextAndModules) {
  std::unique_ptr<MLIRContext> context = makeContext();
  OwningOpRef<ModuleOp> module = llvm::cantFail(parseModule(subtraction, context.get()));
  std::string before = serializeModule(*module);
  EXPECT_THAT(subtraction, IsPreservedBy("canonicalize,cse"));
  EXPECT_THAT(subtraction.c_str(), IsPreservedBy("builtin.module(func.func(cse))"));
  EXPECT_THAT(module, IsPreservedBy("lockstep-arith-to-spirv"));
  EXPECT_THAT(*module, IsPreservedBy("convert-arith-to-llvm"));
  EXPECT_EQ(serializeModule(*module), before);
}

TEST(Matcher, PrintsTheCounterexampleOfAPassRegisteredHere) {
  define("swap-operands", [](arith::SubIOp op) { op->setOperands({op.getRhs(), op.getLhs()}); });
  EXPECT_THAT(addition, IsPreservedBy("swap-operands"));
  EXPECT_THAT(complaint(addition + subtraction, "cse,swap-operands"),
              AllOf(HasSubstr("<source>:6:8: error: wrong-code in @subtract: swap-operands emits "
                              "wrong code for arith.subi"),
                    HasSubstr("input:   %left = "), HasSubstr("allowed: "), HasSubstr("interp: ")));
}

TEST(Matcher, SurvivesACrash) {
  define("crash", [](arith::SubIOp) { std::abort(); });
  EXPECT_THAT(complaint(subtraction, "crash"), HasSubstr("crash in @subtract: crash crashes"));
  EXPECT_THAT(llvm::cantFail(judgePipeline(subtraction + addition, "crash")).functions,
              ElementsAre(FieldsAre("subtract", "crash"), FieldsAre("add", "ok")));
}

TEST(Matcher, SurvivesAHang) {
  define("hang", [](arith::SubIOp op) {
    for (;;)
      op->setLoc(UnknownLoc::get(op.getContext()));
  });
  EXPECT_THAT(complaint(subtraction, "hang", {.timeoutSeconds = 1}),
              HasSubstr("timeout in @subtract: hang gives no result within 1 s"));
}

TEST(Matcher, FailsWithTheReasonForUnsupported) {
  std::string unknown = R"(func.func @odd(%a: i32) -> i32 {
    %0 = "mine.op"(%a) : (i32) -> i32
    return %0 : i32
  })";
  EXPECT_THAT(complaint(addition + unknown, "cse"),
              AllOf(HasSubstr("unsupported in @odd"), HasSubstr("mine.op")));
  EXPECT_THAT(complaint(addition, "cse", {.interp = false, .cpu = false, .vulkan = false}),
              HasSubstr("unsupported in @add"));
}

TEST(Matcher, RunsTheChosenBackends) {
  EXPECT_THAT(
      llvm::cantFail(judgePipeline(addition, "cse", {.interp = false, .vulkan = false})).report,
      testing::ContainsRegex("interp 0, cpu [1-9][0-9,]*, vulkan 0"));
}

TEST(Matcher, FailsOnBadInput) {
  EXPECT_THAT(complaint(addition, "no-such-pass"), HasSubstr("no-such-pass"));
  EXPECT_THAT(complaint(addition, "func.func(cse"), HasSubstr("cannot be judged"));
  EXPECT_THAT(complaint("\nfunc.func @f(", "cse"), HasSubstr("<source>:2:"));
  EXPECT_THAT(complaint("", "cse"), HasSubstr("there is no function"));
  EXPECT_THAT(complaint(ModuleOp(), "cse"), HasSubstr("the module is null"));
  EXPECT_THAT(complaint(addition, "cse", {.timeoutSeconds = 0}), HasSubstr("at least 1"));
}

} // namespace
} // namespace lockstep
