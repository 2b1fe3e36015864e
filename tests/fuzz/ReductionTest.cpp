#include "backends/Context.h"
#include "fuzz/Sequence.h"
#include "fuzz/reduce/Size.h"
#include "fuzz/reduce/Step.h"

#include <gtest/gtest.h>

namespace lockstep {
namespace {

/// Takes random steps for as long as they give valid, smaller programs, and counts those.
unsigned wander(Program program, Choices &choices) {
  unsigned accepted = 0;
  for (unsigned attempt = 0; attempt < 40; ++attempt) {
    Step step =
        choices.pick(choices.pick({opSteps(), opSteps(), typeSteps(), shapeSteps(), valueSteps()}));
    Edits edits = step.find(program);
    if (edits.empty())
      continue;
    size_t first = choices.below(edits.size());
    size_t length = step.combines ? 1 + choices.below(choices.pick({1, 3, 30})) : 1;
    Trace trace(program);
    std::optional<Program> draft =
        applyEdits(program, trace, llvm::ArrayRef(edits).drop_front(first).take_front(length),
                   choices.percent(50));
    if (!draft || sizeOf(*draft) >= sizeOf(program))
      continue;
    if (auto module = llvm::expectedToOptional(
            parseModule(serializeModule(*draft->module), program.module->getContext()))) {
      program = {std::move(*module), draft->name};
      ++accepted;
    }
  }
  return accepted;
}

/// Edits run in Lockstep's own process, and often leave invalid IR. That must never end it.
TEST(Reduction, StepsSurviveAnyProgram) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  constexpr uint64_t programs = 60;
  for (const Preset &preset : presets()) {
    unsigned accepted = 0;
    for (uint64_t index = 0; index < programs; ++index) {
      Choices choices(index);
      accepted += wander(Sequence{1, {&preset}}.at(index, {}, context.get()).program, choices);
    }
    EXPECT_GT(accepted, programs) << preset.name.str();
  }
}

} // namespace
} // namespace lockstep
