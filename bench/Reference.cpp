#include "bench/Reference.h"

#include "backends/Context.h"
#include "backends/Inspect.h"
#include "bench/Measure.h"
#include "fuzz/Choices.h"
#include "reference/Interpreter.h"

namespace lockstep::bench {

double integerOpsPerSecond(unsigned ops, uint64_t seed) {
  Choices choices(seed);
  std::string text = "func.func @f(%0: i32, %1: i32) -> i32 {\n%count = arith.constant 5 : i32\n";
  for (unsigned value = 2; value < ops + 2; ++value) {
    bool isPartial = choices.percent(25);
    text += llvm::formatv(
        "%{0} = arith.{1} %{2}, %{3} : i32\n", value,
        isPartial ? choices.pick({"shli", "shrsi", "shrui", "divsi", "remui"})
                  : choices.pick({"addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxui"}),
        value - 1, isPartial ? "count" : std::to_string(choices.below(value)));
  }
  text += llvm::formatv("return %{0} : i32\n}", ops + 1);
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto module = llvm::cantFail(parseModule(text, context.get()));

  constexpr uint64_t total = 200'000'000;
  double start = ownCpuSeconds();
  auto interpreter = llvm::cantFail(Interpreter::decode(findFunction(*module, "f"), {}));
  for (uint64_t run = 0; run < total / ops; ++run)
    if (interpreter->run({{uint32_t(choices.bits())}, {uint32_t(choices.bits())}}, 0) !=
        Status::Defined)
      llvm::reportFatalInternalError("the function of integer ops is undefined");
  return total / (ownCpuSeconds() - start);
}

} // namespace lockstep::bench
