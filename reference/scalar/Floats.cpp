#include "reference/scalar/Floats.h"

#include "reference/Interpreter.h"
#include "reference/Values.h"
#include "reference/scalar/NaNs.h"

using namespace mlir;

namespace lockstep::floats {
namespace {

/// Reassociation can change any bit of a chain of ops, but not of an op on arguments and constants.
bool endsReassociatedChain(const Decoder &decoder) {
  if (!decoder.rules.fastMath.reassociate || decoder.environment.oneExecution)
    return false;
  return llvm::any_of(decoder.op->getOperands(), [](Value operand) {
    auto argument = dyn_cast<BlockArgument>(operand);
    if (!argument)
      return !operand.getDefiningOp()->hasTrait<OpTrait::ConstantLike>();
    return !argument.getOwner()->isEntryBlock() ||
           !isa<FunctionOpInterface>(argument.getOwner()->getParentOp());
  });
}

/// A boolean that is known only if it is not both possibly true and possibly false.
Element truthOf(bool mayBeTrue, bool mayBeFalse) {
  return mayBeTrue && mayBeFalse ? Element::poison() : Element{mayBeTrue};
}

llvm::FPClassTest classesOf(const FloatSet &set, const FloatFormat &format) {
  double subnormal = std::nextafter(format.leastNormal, 0.0);
  double tiny = std::numeric_limits<double>::denorm_min();
  double finite = std::numeric_limits<double>::max();
  llvm::FPClassTest classes = set.nan ? llvm::fcNan : llvm::fcNone;
  auto meet = [&](double from, double to, llvm::FPClassTest positive) {
    if (set.hasNumbers() && !precedes(set.hi, from) && !precedes(to, set.lo))
      classes |= positive;
    if (set.hasNumbers() && !precedes(set.hi, -to) && !precedes(-from, set.lo))
      classes |= llvm::fneg(positive);
  };
  meet(0.0, 0.0, llvm::fcPosZero);
  meet(tiny, subnormal, llvm::fcPosSubnormal);
  meet(format.leastNormal, finite, llvm::fcPosNormal);
  meet(FloatSet::infinity, FloatSet::infinity, llvm::fcPosInf);
  return classes;
}

/// Maps `kernel(math, float, integer)`. The integer is clamped to 53 bits, keeping its parity.
void mapWithInteger(Decoder &decoder,
                    std::function<FloatSet(const FloatMath &, const FloatSet &, double)> kernel) {
  decoder.map([math = mathFor(decoder, decoder.resultScalar()), kernel = std::move(kernel),
               width = decoder.operandScalar(1).width](Machine &, Lane lane) {
    APInt integer = loadBits(lane.in(1), width);
    double value = integer.isSignedIntN(53)
                       ? double(integer.getSExtValue())
                       : (0x1p52 + double(integer[0])) * (integer.isNegative() ? -1 : 1);
    FloatSet result = lane.in(1)->isPoison() ? FloatSet::anything()
                                             : kernel(math, FloatSet::load(*lane.in(0)), value);
    *lane.out() = store(math, result, maySignal(*lane.in(0), math.format));
  });
}

/// Maps an op that only sets the sign bit. In one execution a NaN keeps its other bits, and is
/// negative if the op makes a number of its sign negative.
template <typename SetSign>
void mapSign(Decoder &decoder, SetSign setSign) {
  decoder.map([setSign, math = mathFor(decoder, decoder.resultScalar())](Machine &, Lane lane) {
    const Element &operand = *lane.in(0);
    FloatSet result = setSign(math, FloatSet::load(operand), lane);
    *lane.out() = store(math, result, maySignal(operand, math.format));
    if (!math.followsOneExecution() || result.any || !result.nan || !math.format.hasNegativeZero)
      return;
    uint64_t signBit = uint64_t(1) << (math.format.width - 1);
    uint64_t bits = isExactNaN(operand) ? operand.word : math.format.encode(std::nan(""));
    bool isNegative = setSign(math, FloatSet::of(bits & signBit ? -1 : 1), lane).lo < 0;
    *lane.out() = floatFromBits(isNegative ? bits | signBit : bits & ~signBit, math.format);
  });
}

Semantics extreme(bool isMax, OnNaN onNaN, bool ordersZeros) {
  return elementwise([=](const FloatMath &math, const FloatSet *x) {
    return math.extreme(x[0], x[1], isMax, onNaN, ordersZeros);
  });
}

} // namespace

FloatMath mathFor(Decoder &decoder, const Scalar &scalar) {
  if (!scalar.format)
    decoder.unsupported("type " + toText(scalar.type));
  const FloatFormat *format =
      scalar.format ? scalar.format : FloatFormat::get(APFloat::IEEEdouble());
  return FloatMath(*format, decoder.environment, decoder.interpreter.machine().choice,
                   decoder.rules.fastMath);
}

void map(Decoder &decoder, Kernel kernel) {
  if (endsReassociatedChain(decoder))
    kernel = [](const FloatMath &, const FloatSet *) { return FloatSet::anything(); };
  decoder.map([math = mathFor(decoder, decoder.resultScalar()), kernel = std::move(kernel),
               arity = decoder.op->getNumOperands()](Machine &, Lane lane) {
    std::array<FloatSet, 3> operands;
    bool isSignalling = false;
    for (unsigned i = 0; i < arity; ++i) {
      const Element &operand = *lane.in(i);
      operands[i] = FloatSet::load(operand);
      isSignalling |= maySignal(operand, math.format);
    }
    *lane.out() = store(math, kernel(math, operands.data()), isSignalling);
  });
}

Semantics elementwise(Kernel kernel) {
  return [kernel = std::move(kernel)](Decoder &decoder) { map(decoder, kernel); };
}

Semantics add() {
  return elementwise([](const FloatMath &math, const FloatSet *x) { return math.add(x[0], x[1]); });
}

Semantics subtract() {
  return elementwise(
      [](const FloatMath &math, const FloatSet *x) { return math.subtract(x[0], x[1]); });
}

Semantics multiply() {
  return elementwise(
      [](const FloatMath &math, const FloatSet *x) { return math.multiply(x[0], x[1]); });
}

Semantics divide() {
  return elementwise(
      [](const FloatMath &math, const FloatSet *x) { return math.divide(x[0], x[1]); });
}

Semantics negate() {
  return [](Decoder &decoder) {
    mapSign(decoder, [](const FloatMath &math, const FloatSet &x, Lane) { return math.negate(x); });
  };
}

void absolute(Decoder &decoder) {
  mapSign(decoder,
          [](const FloatMath &math, const FloatSet &x, Lane) { return math.exact(x, ::fabs); });
}

Semantics remainder() {
  return elementwise([](const FloatMath &math, const FloatSet *x) {
    FloatSet result = math.remainder(x[0], x[1], /*floored=*/false);
    // Vulkan bounds a remainder by a formula, and allows anything where that gives NaN.
    result.any |= result.nan && math.isShader() && !math.followsOneExecution();
    return result;
  });
}

Semantics fusedMultiplyAdd() {
  return elementwise([](const FloatMath &math, const FloatSet *x) {
    // Shaders have no way to ask for fusion.
    if (math.isShader() && !math.followsOneExecution())
      return math.unpreserved().multiplyAdd(x[0], x[1], x[2]);
    return math.fusedMultiplyAdd(x[0], x[1], x[2]);
  });
}

Semantics multiplyAdd() {
  return elementwise([](const FloatMath &math, const FloatSet *x) {
    return math.unpreserved().multiplyAdd(x[0], x[1], x[2]);
  });
}

Semantics minimum(OnNaN onNaN, bool ordersZeros) { return extreme(false, onNaN, ordersZeros); }
Semantics maximum(OnNaN onNaN, bool ordersZeros) { return extreme(true, onNaN, ordersZeros); }

Semantics exact(double (*function)(double)) {
  return elementwise(
      [function](const FloatMath &math, const FloatSet *x) { return math.exact(x[0], function); });
}

void copySign(Decoder &decoder) {
  mapSign(decoder, [](const FloatMath &math, const FloatSet &magnitude, Lane lane) {
    const Element &donor = *lane.in(1);
    FloatSet sign = math.admit(FloatSet::load(donor));
    if (sign.nan) {
      sign.nan = false;
      if (isExactNaN(donor))
        sign.include(donor.word >> (math.format.width - 1) ? -1.0 : 1.0);
      else
        sign.include(math.followsOneExecution() ? FloatSet::of(1) : FloatSet{-1, 1});
    }
    // A named rounding keeps a device's freedom to round away from an op that is exact.
    return math.round(image(math.admit(magnitude), sign, ::copysign),
                      llvm::RoundingMode::NearestTiesToEven);
  });
}

Semantics function(Function function, Library library) {
  return elementwise([=](const FloatMath &math, const FloatSet *x) {
    return evaluate(math, library, function, x[0]);
  });
}

void defineFunctions(OpTable &table, StringRef prefix, RulesReader readRules, Library library,
                     std::initializer_list<StringRef> names) {
  for (StringRef name : names)
    table.define(prefix, readRules, {{name, function(*functionNamed(name.lower()), library)}});
}

Semantics power(Library library) {
  return elementwise([=](const FloatMath &math, const FloatSet *x) {
    return lockstep::power(math, library, x[0], x[1]);
  });
}

Semantics arctangent(Library library) {
  return elementwise([=](const FloatMath &math, const FloatSet *x) {
    return lockstep::arctangent(math, library, x[0], x[1]);
  });
}

void sineAndCosine(Decoder &decoder) {
  decoder.map([math = mathFor(decoder, decoder.operandScalar(0))](Machine &, Lane lane) {
    FloatSet x = FloatSet::load(*lane.in(0));
    *lane.out(0) = evaluate(math, Library::Unstated, Function::Sin, x).store();
    *lane.out(1) = evaluate(math, Library::Unstated, Function::Cos, x).store();
  });
}

void integerPower(Decoder &decoder) {
  mapWithInteger(decoder, [](const FloatMath &math, const FloatSet &x, double n) {
    FloatSet result = lockstep::power(math, Library::Unstated, x, FloatSet::of(n));
    if (math.followsOneExecution() || result.any || !result.hasNumbers())
      return result;
    // It may also be repeated multiplication in any order, and a reciprocal. Each step adds a
    // relative error, provided that it stays among the normal numbers.
    double steps = std::abs(n) * std::ldexp(2.0, -math.format.precision);
    double limit = 1 / math.format.leastNormal;
    if (steps > 0.25 || result.largestMagnitude() > limit / 4 ||
        result.leastMagnitude() < 4 / limit)
      return FloatSet::anything();
    return math.approximate(result, 4 * std::abs(n));
  });
}

void scaleByPowerOfTwo(Decoder &decoder, bool overflowIsPoison) {
  mapWithInteger(decoder, [=](const FloatMath &own, const FloatSet &x, double n) {
    FloatMath math = own.unpreserved();
    // The limit spans the format's range. It keeps a narrow format's product exact in a double.
    double limit = math.format.isDouble() ? 4096 : 512;
    int by = int(std::clamp(n, -limit, limit));
    FloatSet result =
        math.round(image(math.admit(x), [by](double value) { return std::ldexp(value, by); }));
    if (!overflowIsPoison)
      return result;
    if (result.hasInfinity() || by > 2 - math.format.minExponent)
      return FloatSet::anything();
    if (!math.followsOneExecution() && result.hasNumbers() &&
        (by < math.format.minExponent || result.leastMagnitude() < math.format.leastNormal))
      result.includeZeros();
    return result;
  });
}

void splitExponent(Decoder &decoder, bool specialIsPoison) {
  Type exponentType = decoder.layout.memberOf(decoder.op->getResult(0).getType(), 1).type;
  decoder.map([=, math = mathFor(decoder, decoder.operandScalar(0)).unpreserved(),
               width = decoder.layout.scalarOf(exponentType).width](Machine &, Lane lane) {
    FloatSet x = math.admit(FloatSet::load(*lane.in(0)));
    bool isSpecial = x.nan || x.hasInfinity();
    int low = 0;
    int high = 0;
    FloatSet significand = {std::frexp(x.lo, &low), std::frexp(x.hi, &high)};
    if (x.any || isSpecial || low != high || (x.lo < x.hi && x.hasZero())) {
      bool passesThrough =
          !specialIsPoison && !x.any && (!x.hasNumbers() || (x.lo == x.hi && x.hasInfinity()));
      *lane.out(0) = passesThrough ? x.store() : Element::poison();
      *lane.out(1) = Element::poison();
      if (passesThrough && math.followsOneExecution())
        storeBits(APInt::getZero(width), lane.out(1));
      return;
    }
    *lane.out(0) = significand.store();
    storeBits(APInt(width, low, /*isSigned=*/true, /*implicitTrunc=*/true), lane.out(1));
  });
}

void compare(Decoder &decoder, unsigned relations) {
  decoder.map([relations, math = mathFor(decoder, decoder.operandScalar(0))](Machine &, Lane lane) {
    FloatSet a = math.admit(FloatSet::load(*lane.in(0)));
    FloatSet b = math.admit(FloatSet::load(*lane.in(1)));
    unsigned possible = math.relations(a, b);
    *lane.out() =
        a.any || b.any ? Element::poison() : truthOf(possible & relations, possible & ~relations);
  });
}

Semantics comparison(unsigned relations) {
  return [relations](Decoder &decoder) { compare(decoder, relations); };
}

unsigned relationsOf(uint64_t predicate) {
  // false, then oeq ogt oge olt ole one ord, then ueq ugt uge ult ule une uno, then true.
  constexpr unsigned numbers = Equal | Greater | Less;
  if (predicate <= numbers)
    return predicate;
  return Unordered | (predicate == 14 ? 0 : predicate == 15 ? numbers : predicate - numbers);
}

void classify(Decoder &decoder, llvm::FPClassTest classes) {
  decoder.map([classes, math = mathFor(decoder, decoder.operandScalar(0))](Machine &, Lane lane) {
    const Element &operand = *lane.in(0);
    FloatSet x = math.admit(FloatSet::load(operand));
    llvm::FPClassTest possible = classesOf(x, math.format);
    if (isExactNaN(operand))
      possible = math.format.isSignalling(operand.word) ? llvm::fcSNan : llvm::fcQNan;
    else if (x.nan && math.followsOneExecution())
      possible = llvm::fcQNan;
    *lane.out() = x.any ? Element::poison() : truthOf(possible & classes, possible & ~classes);
  });
}

Semantics classification(llvm::FPClassTest classes) {
  return [classes](Decoder &decoder) { classify(decoder, classes); };
}

} // namespace lockstep::floats
