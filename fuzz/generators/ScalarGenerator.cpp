#include "fuzz/generators/ScalarGenerator.h"

using namespace mlir;

namespace lockstep {

ScalarGenerator::ScalarGenerator(Workshop &workshop, Palette palette, const Guards &guards,
                                 ArrayRef<OpSignature> table)
    : workshop(workshop), choices(workshop.choices), palette(std::move(palette)),
      mix(chooseMix(workshop, table)), guards(guards) {
  for (const OpSignature &signature : table)
    if (workshop.steering.isWanted(signature.name))
      wanted.push_back(&signature);
}

void ScalarGenerator::grow(FunctionBuilder &function, unsigned ops) {
  unsigned goal = workshop.ops + ops;
  for (unsigned attempt = 0; workshop.ops < goal && attempt < 20 * ops; ++attempt) {
    if (choices.percent(function.isNested() ? controlShare / 2 : controlShare) &&
        controlsLeft > 0) {
      --controlsLeft;
      addControl(function);
    } else if (!addSpecial(function)) {
      // A mix that makes little headway with the program's types is widened.
      bool isStuck = mix.empty() || attempt > 8 * ops;
      ArrayRef<const OpSignature *> options = isStuck && !wanted.empty() ? wanted : mix;
      if (options.empty())
        continue;
      const OpSignature &signature = *choices.pick(options);
      addElementwise(function, palette, guards, signature,
                     attributesFor(signature, function.builder));
    }
  }
}

Type ScalarGenerator::counterType(StringRef comparison, StringRef subtraction) const {
  const Steering &steering = workshop.steering;
  Builder b(workshop.module.getContext());
  bool canCount = steering.isWanted(comparison) && steering.isWanted(subtraction) &&
                  steering.isWanted(b.getI32Type());
  return b.getIntegerType(canCount ? 32 : 1);
}

Value ScalarGenerator::smallCount(FunctionBuilder &function, Type type) const {
  if (type.isInteger(1))
    return function.pick(type);
  if (!workshop.steering.isWanted(guards.bitwiseAnd))
    return function.argument(type, Range::integers(0, 3));
  Value any = function.pick(type);
  return function.create(guards.bitwiseAnd, {any, function.integer(type, 3)}, type)->getResult(0);
}

} // namespace lockstep
