#include "backends/Context.h"
#include "fuzz/RemoteJudge.h"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

/// OpenCL's `fmax` may give either zero. On a single input the interpreter takes the right one, and
/// the CPU, for one order of the operands, the other. With two such ops, the CPU need not choose
/// alike.
TEST(Judge, BlamesThePassThatLeftAChoice) {
  RemoteJudge judge({}, {});
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<std::string> blamed;
  for (std::string operands :
       {"%a, %b : f32\n %r = arith.negf %m", "%b, %a : f32\n %r = arith.negf %m",
        "%b, %a : f32\n %r = arith.minnumf %m, %a", "%a, %b : f32\n %r = arith.minnumf %a, %m"}) {
    std::string text = R"(
      module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel], []>,
                                                              #spirv.resource_limits<>>} {
        func.func @f(%a: f32 {lockstep.input = 0.0 : f32}, %b: f32 {lockstep.input = -0.0 : f32}) -> f32 {
          %m = arith.maximumf )" +
                       operands + R"( : f32
          return %r : f32
        }
      })";
    Case item({llvm::cantFail(parseModule(text, context.get())), "f"},
              "builtin.module(convert-arith-to-spirv)");
    item.backends = {true, true, false};
    Outcome outcome = judge.judge(item).front();
    if (outcome.verdict != Verdict::Ok)
      blamed.push_back(outcome.pass + " on " + outcome.backend);
  }
  EXPECT_THAT(blamed, testing::AllOf(testing::Not(testing::IsEmpty()),
                                     testing::Each("convert-arith-to-spirv on cpu")));
}

} // namespace
} // namespace lockstep
