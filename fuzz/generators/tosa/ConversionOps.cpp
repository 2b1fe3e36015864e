// Recipes for CAST and RESCALE.
#include "fuzz/generators/tosa/Site.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

/// A float that becomes an integer may be anything but NaN, which no range holds.
Bounds castable(const Signature &signature, Choices &choices) {
  if (!isFloat(signature.input) || isFloat(signature.output))
    return {};
  double end = Bounds::of(signature.output).magnitude();
  return Bounds::around(choices.pick({2 * end, 2 * end, std::numeric_limits<double>::max()}));
}

void convert(Site &site) {
  Bounds from = site.input.bounds;
  Kind to = site.signature.output;
  site.isLoose = isFloat(to) && (to != Kind::F32 || site.signature.input == Kind::I32);
  site.finish(site.input, site.input.shape,
              to == Kind::Bool ? Bounds() : Bounds{std::floor(from.lo), std::ceil(from.hi)});
}

Bounds scalable(const Signature &signature, Choices &) { return Bounds::of(signature.input); }

Tensor zeroPointOf(Site &site, Kind kind, bool isUnsigned) {
  if (isUnsigned && kind == Kind::I16 && site.choices.percent(60))
    return site.graph.parameter(kind, Bounds::exactly(INT16_MIN));
  return site.graph.zeroPoint(kind);
}

/// Legal shifts for values of `bits` bits besides the sign; mostly those that fill the output.
Bounds shiftsFor(Site &site, int bits) {
  const Signature &signature = site.signature;
  int productBits = bits + widthOf(signature.weight) - 1;
  // With 32-bit multipliers the value is limited, and with 16-bit ones the result.
  double least = std::max(signature.weight == Kind::I32 ? bits + 1 : productBits - 30, 2);
  if (site.choices.percent(25))
    return {least, 62};
  double filling = std::clamp(productBits - widthOf(signature.output) - 2.0, least, 62.0);
  return {filling, std::min(filling + 5, 62.0)};
}

void rescale(Site &site) {
  const Signature &signature = site.signature;
  Choices &choices = site.choices;
  const Tensor &input = site.input;
  bool isNarrow = std::max(widthOf(signature.input), widthOf(signature.output)) <= 16;
  bool isInputUnsigned = isNarrow && choices.percent(35);
  bool isOutputUnsigned = isNarrow && !isInputUnsigned && choices.percent(45);
  // The verifier wants to see the number of channels.
  bool isPerChannel = input.rank() > 0 && !input.shape.back().isDynamic && choices.percent(40);
  site.setFlag("scale32", signature.weight == Kind::I32);
  site.setFlag("per_channel", isPerChannel);
  site.setFlag("input_unsigned", isInputUnsigned);
  site.setFlag("output_unsigned", isOutputUnsigned);
  site.isLoose = signature.mode == "INEXACT_ROUND";

  Tensor inputZero = zeroPointOf(site, signature.input, isInputUnsigned);
  Tensor outputZero = zeroPointOf(site, signature.output, isOutputUnsigned);
  int bits = isInputUnsigned || inputZero.bounds.magnitude() > 0
                 ? widthOf(signature.input)
                 : std::bit_width(uint64_t(std::max(-input.bounds.lo - 1, input.bounds.hi)));
  double greatest = Bounds::of(signature.weight).hi;
  int64_t channels = isPerChannel ? input.shape.back().value : 1;
  Tensor multipliers = site.graph.parameter(
      signature.weight, {choices.percent(65) ? (greatest + 1) / 2 : 0, greatest}, channels);
  Tensor shifts = site.graph.parameter(Kind::I8, shiftsFor(site, bits), channels);
  site.finish({input, multipliers, shifts, inputZero, outputZero}, input.shape);
}

} // namespace

ArrayRef<Recipe> conversionRecipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {"cast", convert, castable},
      {"rescale", rescale, scalable},
  });
  return recipes;
}

} // namespace lockstep::tosagen
