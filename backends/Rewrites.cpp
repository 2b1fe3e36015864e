#include "backends/Rewrites.h"

#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {

/// A thread works in one context at a time.
static thread_local const RewriteWatch *newest = nullptr;

RewriteWatch::RewriteWatch(MLIRContext *context, Handler handler)
    : context(context), handler(std::move(handler)), outer(std::exchange(newest, this)) {
  if (outer)
    return;
  context->registerActionHandler([](function_ref<void()> attempt, const tracing::Action &action) {
    if (action.getTag() != ApplyPatternAction::tag)
      return attempt();
    // The action gives its pattern's name only in print.
    SmallString<160> text;
    llvm::raw_svector_ostream stream(text);
    action.print(stream);
    newest->see(text.str().split("pattern: ").second,
                cast<Operation *>(action.getContextIRUnits().front()), attempt);
  });
}

RewriteWatch::~RewriteWatch() {
  newest = outer;
  if (!outer)
    context->registerActionHandler(nullptr);
}

void RewriteWatch::see(StringRef pattern, Operation *op, function_ref<void()> attempt) const {
  handler(pattern, op, [&] { outer ? outer->see(pattern, op, attempt) : attempt(); });
}

std::string shortPatternName(StringRef pattern) {
  std::string name = pattern.str();
  for (StringRef noise : {"{anonymous}::", "(anonymous namespace)::", "mlir::"})
    name = llvm::join(llvm::split(name, noise), "");
  return name;
}

} // namespace lockstep
