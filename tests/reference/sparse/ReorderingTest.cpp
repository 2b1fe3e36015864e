#include "reference/sparse/Reordering.h"

#include "fuzz/Choices.h"

#include <gtest/gtest.h>

namespace lockstep::sparse {
namespace {

double drawTerm(Choices &choices, const FloatFormat &format, int spread) {
  if (choices.percent(3))
    return choices.pick({0.0, -0.0, FloatSet::infinity, -FloatSet::infinity, format.largest});
  double digits = choices.percent(50) ? double(choices.between(-9, 9)) : 2 * choices.fraction() - 1;
  return format.roundToNearest(std::ldexp(digits, int(choices.between(-spread, spread))));
}

/// Combines two random partial results at a time.
FloatSet someOrder(std::vector<FloatSet> parts, Reordering::Kind kind, const FloatMath &math,
                   Choices &choices) {
  while (parts.size() > 1) {
    std::swap(parts[choices.below(parts.size())], parts.back());
    FloatSet last = parts.back();
    parts.pop_back();
    FloatSet &other = parts[choices.below(parts.size())];
    other = kind == Reordering::Sum ? math.add(other, last) : math.multiply(other, last);
  }
  return parts.front();
}

TEST(Reordering, AllowsEveryOrder) {
  Choices choices(1);
  bool choice = false;
  for (int round = 0; round < 20000; ++round) {
    const FloatFormat &format = *FloatFormat::get(
        *choices.pick({&llvm::APFloat::IEEEhalf(), &llvm::APFloat::BFloat(),
                       &llvm::APFloat::IEEEsingle(), &llvm::APFloat::IEEEdouble()}));
    FloatMath math(format, {}, choice);
    auto kind = choices.pick({Reordering::Sum, Reordering::Product});
    int spread = choices.pick({0, 3, 12, 100});
    std::vector<FloatSet> terms = {FloatSet::of(drawTerm(choices, format, spread))};
    Reordering reordering(kind, math, terms.front());
    for (uint64_t count = choices.below(12); count > 0; --count)
      reordering.add(math, terms.emplace_back(FloatSet::of(drawTerm(choices, format, spread))));
    FloatSet allowed = reordering.result(math, /*mayFlush=*/false);
    for (int attempt = 0; attempt < 8 && !allowed.any; ++attempt) {
      FloatSet result = someOrder(terms, kind, math, choices);
      ASSERT_TRUE(result.nan ? allowed.nan : allowed.hasNumber(result.lo)) << "round " << round;
    }
  }
}

} // namespace
} // namespace lockstep::sparse
