#include "reference/scalar/Functions.h"

#include <array>
#include <numbers>

namespace lockstep {
namespace {

/// The host's library is the source of exact values: its error is far below a unit of any narrower
/// format, and for f64 the `long double` version is.
struct Definition {
  llvm::StringLiteral name;
  double (*narrow)(double);
  long double (*wide)(long double);
  /// OpenCL's bounds in ULP, for f32 and f64, and for f16.
  double ulps;
  double halfUlps;
};

template <typename T>
T inverseSquareRoot(T x) {
  return 1 / std::sqrt(x);
}

/// In the order of `Function`.
constexpr std::array<Definition, 25> definitions = {{
    {"acos", ::acos, ::acosl, 4, 2},
    {"acosh", ::acosh, ::acoshl, 4, 2},
    {"asin", ::asin, ::asinl, 4, 2},
    {"asinh", ::asinh, ::asinhl, 4, 2},
    {"atan", ::atan, ::atanl, 5, 2},
    {"atanh", ::atanh, ::atanhl, 5, 2},
    {"cbrt", ::cbrt, ::cbrtl, 2, 2},
    {"cos", ::cos, ::cosl, 4, 2},
    {"cosh", ::cosh, ::coshl, 4, 2},
    {"erf", ::erf, ::erfl, 16, 4},
    {"erfc", ::erfc, ::erfcl, 16, 4},
    {"exp", ::exp, ::expl, 3, 2},
    {"exp2", ::exp2, ::exp2l, 3, 2},
    {"exp10", ::exp10, ::exp10l, 3, 2},
    {"expm1", ::expm1, ::expm1l, 3, 2},
    {"log", ::log, ::logl, 3, 2},
    {"log2", ::log2, ::log2l, 3, 2},
    {"log10", ::log10, ::log10l, 3, 2},
    {"log1p", ::log1p, ::log1pl, 2, 2},
    {"rsqrt", inverseSquareRoot<double>, inverseSquareRoot<long double>, 2, 1},
    {"sin", ::sin, ::sinl, 4, 2},
    {"sinh", ::sinh, ::sinhl, 4, 2},
    {"sqrt", ::sqrt, ::sqrtl, 3, 1.5},
    {"tan", ::tan, ::tanl, 5, 2.5},
    {"tanh", ::tanh, ::tanhl, 5, 2},
}};

bool isHalf(const FloatMath &math) { return math.format.width <= 16; }

/// An exact f64 value has itself been rounded, by half a unit.
FloatSet withinUlps(const FloatMath &math, const FloatSet &exact, double ulps, double halfUlps) {
  return math.approximate(exact,
                          isHalf(math) ? halfUlps : ulps + (math.format.isDouble() ? 0.5 : 0));
}

FloatSet exactImage(const FloatMath &math, Function function, const FloatSet &x) {
  const Definition &definition = definitions[size_t(function)];
  bool needsWide = math.format.isDouble() && function != Function::Sqrt;
  FloatSet exact = image(x, [&](double at) {
    return needsWide ? double(definition.wide(at)) : definition.narrow(at);
  });
  bool isWave = function == Function::Sin || function == Function::Cos;
  if (x.any || !(x.lo < x.hi) || (!isWave && function != Function::Tan))
    return exact;
  double span = x.hi - x.lo;
  if (isWave) {
    // A crest inside the interval is at most half the span from an end.
    double bulge = span * span / 8;
    return {std::max(-1.0, span < 2 ? exact.lo - bulge : -1.0),
            std::min(1.0, span < 2 ? exact.hi + bulge : 1.0), exact.nan};
  }
  bool crossesPole = !(span < 1) || std::tan(x.lo) > std::tan(x.hi);
  return crossesPole ? FloatSet::anything() : exact;
}

FloatSet vulkanArctangent(const FloatMath &math, const FloatSet &y, const FloatSet &x) {
  if (x.hasZero() && y.hasZero())
    return FloatSet::anything();
  return withinUlps(math, image(y, x, ::atan2), 4096, 5);
}

/// Vulkan's table. `math` has Vulkan's bounds.
FloatSet vulkan(const FloatMath &math, Function function, const FloatSet &operand) {
  FloatSet x = math.admit(operand);
  FloatSet exact = exactImage(math, function, x);
  if (exact.any || exact.nan)
    return FloatSet::anything();
  auto call = [&](Function inner, const FloatSet &at) { return vulkan(math, inner, at); };
  auto inherited = [&](const FloatSet &formula) { return math.inherit(exact, formula); };
  auto constant = [&](double value) { return math.round(FloatSet::of(value)); };
  const FloatSet one = FloatSet::of(1);
  auto halve = [&](const FloatSet &value) { return math.multiply(value, FloatSet::of(0.5)); };
  auto square = [&] { return math.multiply(x, x); };
  auto otherLeg = [&] { return call(Function::Sqrt, math.subtract(one, square())); };
  auto decay = [&] { return call(Function::Exp, math.negate(x)); };

  switch (function) {
  case Function::Exp:
  case Function::Exp2: {
    double growth = x.hasInfinity() && x.isPoint() ? 0 : 2 * x.largestMagnitude();
    return withinUlps(math, exact, 3 + growth, 1 + growth);
  }
  case Function::Log:
  case Function::Log2: {
    FloatSet result = x.lo >= 0.5 && x.hi <= 2 ? FloatSet() : withinUlps(math, exact, 3, 3);
    if (x.lo <= 2 && x.hi >= 0.5)
      result.include(math.approximate(exact, 0, isHalf(math) ? 0x1p-7 : 0x1p-21));
    return result;
  }
  case Function::Sin:
  case Function::Cos:
    if (x.largestMagnitude() > std::numbers::pi)
      return FloatSet::anything();
    return math.approximate(exact, 0, isHalf(math) ? 0x1p-7 : 0x1p-11);
  case Function::Rsqrt:
    return withinUlps(math, exact, 2, 2);
  case Function::Atan:
    return withinUlps(math, exact, 4096, 5);
  case Function::Sqrt:
    return inherited(math.divide(one, call(Function::Rsqrt, x)));
  case Function::Tan:
    return inherited(math.divide(call(Function::Sin, x), call(Function::Cos, x)));
  case Function::Asin:
    return inherited(vulkanArctangent(math, x, otherLeg()));
  case Function::Acos:
    return inherited(vulkanArctangent(math, otherLeg(), x));
  case Function::Sinh:
    return inherited(halve(math.subtract(call(Function::Exp, x), decay())));
  case Function::Cosh:
    return inherited(halve(math.add(call(Function::Exp, x), decay())));
  case Function::Tanh:
    return inherited(math.divide(call(Function::Sinh, x), call(Function::Cosh, x)));
  case Function::Asinh:
    return inherited(
        call(Function::Log, math.add(x, call(Function::Sqrt, math.add(square(), one)))));
  case Function::Acosh:
    return inherited(
        call(Function::Log, math.add(x, call(Function::Sqrt, math.subtract(square(), one)))));
  case Function::Atanh:
    return inherited(
        halve(call(Function::Log, math.divide(math.add(one, x), math.subtract(one, x)))));
  // Shaders lack the rest, which thus inherit from their definitions.
  case Function::Exp10:
    return inherited(call(Function::Exp, math.multiply(x, constant(std::numbers::ln10))));
  case Function::Expm1:
    return inherited(math.subtract(call(Function::Exp, x), one));
  case Function::Log10:
    return inherited(math.multiply(call(Function::Log, x), constant(std::numbers::log10e)));
  case Function::Log1p:
    return inherited(call(Function::Log, math.add(one, x)));
  case Function::Cbrt:
  case Function::Erf:
  case Function::Erfc:
    return FloatSet::anything();
  }
  llvm_unreachable("unknown function");
}

bool followsVulkan(const FloatMath &math, Library library) {
  return !math.followsOneExecution() &&
         (library == Library::Vulkan || (library == Library::Unstated && math.isShader()));
}

} // namespace

std::optional<Function> functionNamed(llvm::StringRef name) {
  for (auto [index, definition] : llvm::enumerate(definitions))
    if (definition.name == name)
      return Function(index);
  return std::nullopt;
}

FloatSet evaluate(const FloatMath &math, Library library, Function function, const FloatSet &x) {
  if (math.mayApproximate())
    return FloatSet::anything();
  if (followsVulkan(math, library))
    return vulkan(math.withVulkanBounds().unpreserved(), function, x);
  FloatSet exact = exactImage(math, function, math.admit(x));
  if (function == Function::Sqrt && (library == Library::Unstated || math.format.isDouble()))
    return math.round(exact);
  const Definition &definition = definitions[size_t(function)];
  FloatSet result = withinUlps(math, exact, definition.ulps, definition.halfUlps);
  // The `math` dialect defines these three by formulas, so computing the formula is right too.
  if (function == Function::Expm1 && !math.followsOneExecution())
    result.include(math.subtract(evaluate(math, library, Function::Exp, x), FloatSet::of(1)));
  if (function == Function::Log1p && !math.followsOneExecution())
    result.include(evaluate(math, library, Function::Log, math.add(FloatSet::of(1), x)));
  if (function == Function::Rsqrt && library == Library::Unstated && !math.followsOneExecution())
    result.include(math.divide(FloatSet::of(1), evaluate(math, library, Function::Sqrt, x)));
  return result;
}

FloatSet power(const FloatMath &math, Library library, const FloatSet &x, const FloatSet &y) {
  bool isShader = followsVulkan(math, library);
  FloatMath own = isShader ? math.withVulkanBounds().unpreserved() : math;
  FloatSet base = own.admit(x);
  FloatSet exponent = own.admit(y);
  // With a negative base, or -0, the sign jumps from one whole exponent to the next.
  if (math.mayApproximate() || (precedes(base.lo, 0.0) && exponent.lo < exponent.hi))
    return FloatSet::anything();
  FloatSet exact = image(base, exponent, [&](double p, double q) {
    return math.format.isDouble() ? double(::powl(p, q)) : ::pow(p, q);
  });
  if (!isShader)
    return withinUlps(math, exact, 16, 4);
  if (base.hasZero())
    return FloatSet::anything();
  FloatSet logarithm = vulkan(own, Function::Log2, own.exact(base, ::fabs));
  FloatSet magnitude = vulkan(own, Function::Exp2, own.multiply(exponent, logarithm));
  return own.inherit(exact, precedes(exact.hi, 0.0) ? own.negate(magnitude) : magnitude);
}

FloatSet arctangent(const FloatMath &math, Library library, const FloatSet &y, const FloatSet &x) {
  if (math.mayApproximate())
    return FloatSet::anything();
  if (followsVulkan(math, library)) {
    FloatMath loose = math.withVulkanBounds().unpreserved();
    return vulkanArctangent(loose, loose.admit(y), loose.admit(x));
  }
  FloatSet exact = image(math.admit(y), math.admit(x), [&](double p, double q) {
    return math.format.isDouble() ? double(::atan2l(p, q)) : ::atan2(p, q);
  });
  return withinUlps(math, exact, 6, 2);
}

} // namespace lockstep
