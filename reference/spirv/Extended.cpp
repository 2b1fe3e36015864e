// The elementwise instructions of GLSL.std.450 and OpenCL.std.
#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"

using llvm::APInt;

namespace lockstep {
namespace {

using integers::Result;

Result signOf(const APInt &a) {
  unsigned width = a.getBitWidth();
  return a.isNegative() ? APInt::getAllOnes(width) : APInt(width, !a.isZero());
}

Result clampSigned(const APInt &x, const APInt &lo, const APInt &hi) {
  return lo.sgt(hi) ? Result(Fault::Poison) : llvm::APIntOps::smin(llvm::APIntOps::smax(x, lo), hi);
}

Result clampUnsigned(const APInt &x, const APInt &lo, const APInt &hi) {
  return lo.ugt(hi) ? Result(Fault::Poison) : llvm::APIntOps::umin(llvm::APIntOps::umax(x, lo), hi);
}

Result lowestBit(const APInt &a) {
  return a.isZero() ? APInt::getAllOnes(a.getBitWidth()) : APInt(a.getBitWidth(), a.countr_zero());
}

Result highestBit(const APInt &a) { return APInt(a.getBitWidth(), a.getActiveBits()) - 1; }
Result highestSignedBit(const APInt &a) { return highestBit(a.isNegative() ? ~a : a); }

/// The text orders -0 below +0 only since revision 16, so a source may give either, while an
/// execution follows the text.
FloatSet glExtreme(const FloatMath &math, const FloatSet &a, const FloatSet &b, bool isMax) {
  return math.extreme(a, b, isMax, OnNaN::Either, /*ordersZeros=*/math.followsOneExecution());
}

FloatSet glMin(const FloatMath &math, const FloatSet *x) {
  return glExtreme(math, x[0], x[1], false);
}
FloatSet glMax(const FloatMath &math, const FloatSet *x) {
  return glExtreme(math, x[0], x[1], true);
}

FloatSet glClamp(const FloatMath &math, const FloatSet *x) {
  if (math.relations(x[1], x[2]) & Greater)
    return FloatSet::anything();
  return glExtreme(math, glExtreme(math, x[0], x[1], true), x[2], false);
}

FloatSet glSign(const FloatMath &math, const FloatSet *x) {
  FloatSet sign = math.exact(x[0], [](double at) { return at > 0 ? 1 : at < 0 ? -1 : at; });
  if (sign.hasNumber(-0.0))
    sign = math.either(sign, FloatSet::of(0));
  if (!std::exchange(sign.nan, false))
    return sign;
  sign.include(math.either(FloatSet::of(-1), FloatSet::of(1)));
  return sign;
}

/// The direction of ties is the implementation's choice.
FloatSet glRound(const FloatMath &math, const FloatSet *x) {
  auto tiesInward = [](double at) {
    return std::abs(at - std::trunc(at)) == 0.5 ? std::trunc(at) : std::round(at);
  };
  return math.either(math.exact(x[0], tiesInward), math.exact(x[0], ::round));
}

FloatSet glFract(const FloatMath &own, const FloatSet *x) {
  FloatMath math = own.unpreserved();
  FloatSet whole = math.exact(x[0], ::floor);
  if (whole.any || !(whole.lo < whole.hi))
    return math.subtract(x[0], whole);
  return math.round({-0.0, 1, whole.nan || whole.hasInfinity()});
}

FloatSet glPower(const FloatMath &math, const FloatSet *x) {
  FloatSet base = math.admit(x[0]);
  if (base.lo < 0 || (base.hasZero() && math.admit(x[1]).lo <= 0))
    return FloatSet::anything();
  return power(math, Library::Vulkan, x[0], x[1]);
}

/// Either of the two usual forms of a linear blend, with Vulkan's bounds at each step.
FloatSet mix(const FloatMath &own, const FloatSet *x) {
  FloatMath math = own.withVulkanBounds().unpreserved();
  FloatSet weighted =
      math.multiplyAdd(x[1], x[2], math.multiply(x[0], math.subtract(FloatSet::of(1), x[2])));
  FloatSet result = math.either(weighted, math.multiplyAdd(math.subtract(x[1], x[0]), x[2], x[0]));
  result.any |= result.nan && !math.followsOneExecution();
  return result;
}

/// Defined for a blend in [0, 1]; bounded only for f32, by an absolute error.
FloatSet clMix(const FloatMath &math, const FloatSet *x) {
  if (math.followsOneExecution())
    return mix(math, x);
  if (x[2].lo < 0 || x[2].hi > 1 || math.format.width != 32)
    return FloatSet::anything();
  return math.approximate(mix(math, x), 0, 1e-3);
}

} // namespace

void defineSpirvExtended(OpTable &table) {
  table.define(
      "spirv.GL.", readSpirvRules,
      {
          {"SAbs", integers::absolute},
          {"SSign", unary(signOf)},
          {"SMin", binary(integers::signedMin)},
          {"SMax", binary(integers::signedMax)},
          {"UMin", binary(integers::unsignedMin)},
          {"UMax", binary(integers::unsignedMax)},
          {"SClamp", ternary(clampSigned)},
          {"UClamp", ternary(clampUnsigned)},
          {"FindILsb", unary(lowestBit)},
          {"FindUMsb", unary(highestBit)},
          {"FindSMsb", unary(highestSignedBit)},

          {"FAbs", floats::absolute},
          {"Ceil", floats::exact(::ceil)},
          {"Floor", floats::exact(::floor)},
          {"RoundEven", floats::exact(::rint)},
          {"Round", floats::elementwise(glRound)},
          {"Fract", floats::elementwise(glFract)},
          {"FSign", floats::elementwise(glSign)},
          {"FMin", floats::elementwise(glMin)},
          {"FMax", floats::elementwise(glMax)},
          {"FClamp", floats::elementwise(glClamp)},
          {"FMix", floats::elementwise(mix)},
          {"Fma", floats::multiplyAdd()},
          {"Pow", floats::elementwise(glPower)},
          {"InverseSqrt", floats::function(Function::Rsqrt, Library::Vulkan)},
          {"Ldexp", +[](Decoder &d) { floats::scaleByPowerOfTwo(d, /*overflowIsPoison=*/true); }},
          {"FrexpStruct", +[](Decoder &d) { floats::splitExponent(d, /*specialIsPoison=*/true); }},
      });
  floats::defineFunctions(table, "spirv.GL.", readSpirvRules, Library::Vulkan,
                          {"Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Exp",
                           "Exp2", "Log", "Log2", "Sin", "Sinh", "Sqrt", "Tan", "Tanh"});

  table.define("spirv.CL.", readSpirvRules,
               {
                   {"s_abs", integers::absolute},
                   {"s_min", binary(integers::signedMin)},
                   {"s_max", binary(integers::signedMax)},
                   {"u_min", binary(integers::unsignedMin)},
                   {"u_max", binary(integers::unsignedMax)},

                   {"fabs", floats::absolute},
                   {"ceil", floats::exact(::ceil)},
                   {"floor", floats::exact(::floor)},
                   {"rint", floats::exact(::rint)},
                   {"round", floats::exact(::round)},
                   {"fmin", floats::minimum(OnNaN::Other, /*ordersZeros=*/false)},
                   {"fmax", floats::maximum(OnNaN::Other, /*ordersZeros=*/false)},
                   {"fma", floats::fusedMultiplyAdd()},
                   {"mix", floats::elementwise(clMix)},
                   {"pow", floats::power(Library::OpenCL)},
                   {"atan2", floats::arctangent(Library::OpenCL)},
               });
  floats::defineFunctions(table, "spirv.CL.", readSpirvRules, Library::OpenCL,
                          {"acos", "acosh", "asin", "asinh", "atan", "atanh", "cos", "cosh", "erf",
                           "exp", "log", "rsqrt", "sin", "sinh", "sqrt", "tan", "tanh"});
}

} // namespace lockstep
