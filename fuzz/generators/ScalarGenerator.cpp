#include "fuzz/generators/ScalarGenerator.h"

using namespace mlir;

namespace lockstep {

ScalarGenerator::ScalarGenerator(Workshop &workshop, Palette palette, const Guards &guards,
                                 ArrayRef<OpSignature> table)
    : workshop(workshop), choices(workshop.choices), palette(std::move(palette)),
      mix(chooseMix(workshop, table)), guards(guards), table(table) {}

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
      const OpSignature &signature =
          isStuck ? table[choices.below(table.size())] : *choices.pick(mix);
      addElementwise(function, palette, guards, signature,
                     attributesFor(signature, function.builder));
    }
  }
}

Value ScalarGenerator::smallCount(FunctionBuilder &function, Type type) const {
  Value any = function.pick(type);
  return function.create(guards.bitwiseAnd, {any, function.integer(type, 3)}, type)->getResult(0);
}

} // namespace lockstep
