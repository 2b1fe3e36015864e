#include "reference/scalar/Floats.h"

#include "reference/Interpreter.h"
#include "reference/Values.h"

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
    *lane.out() = lane.in(1)->isPoison() ? Element::poison()
                                         : kernel(math, FloatSet::load(*lane.in(0)), value).store();
  });
}

Semantics extreme(bool isMax, OnNaN onNaN, bool ordersZeros) {
  return [=](Decoder &decoder) {
    map(decoder, [=](const FloatMath &math, const FloatSet *x) {
      return math.extreme(x[0], x[1], isMax, onNaN, ordersZeros);
    });
  };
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
      isSignalling |= (operand.state & Element::KnownNaN) && math.format.isSignalling(operand.word);
    }
    FloatSet result = kernel(math, operands.data());
    // Ops that ignore a quiet NaN, such as `minnum` and `pow`, need not ignore a signalling one.
    result.nan |= isSignalling && !math.followsOneExecution();
    *lane.out() = result.store();
  });
}

Semantics elementwise(FloatSet (*kernel)(const FloatMath &, const FloatSet *)) {
  return [kernel](Decoder &decoder) { map(decoder, kernel); };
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
  return elementwise([](const FloatMath &math, const FloatSet *x) { return math.negate(x[0]); });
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
  return [function](Decoder &decoder) {
    map(decoder, [function](const FloatMath &math, const FloatSet *x) {
      return math.exact(x[0], function);
    });
  };
}

void copySign(Decoder &decoder) {
  decoder.map([math = mathFor(decoder, decoder.resultScalar())](Machine &, Lane lane) {
    const Element &donor = *lane.in(1);
    FloatSet sign = math.admit(FloatSet::load(donor));
    if (sign.nan) {
      sign.nan = false;
      if (donor.state & Element::KnownNaN)
        sign.include(donor.word >> (math.format.width - 1) ? -1.0 : 1.0);
      else
        sign.include(math.followsOneExecution() ? FloatSet::of(1) : FloatSet{-1, 1});
    }
    FloatSet magnitude = math.admit(FloatSet::load(*lane.in(0)));
    *lane.out() = math.round(image(magnitude, sign, ::copysign)).store();
  });
}

Semantics function(Function function, Library library) {
  return [=](Decoder &decoder) {
    map(decoder, [=](const FloatMath &math, const FloatSet *x) {
      return evaluate(math, library, function, x[0]);
    });
  };
}

void defineFunctions(OpTable &table, StringRef prefix, RulesReader readRules, Library library,
                     std::initializer_list<StringRef> names) {
  for (StringRef name : names)
    table.define(prefix, readRules, {{name, function(*functionNamed(name.lower()), library)}});
}

Semantics power(Library library) {
  return [=](Decoder &decoder) {
    map(decoder, [=](const FloatMath &math, const FloatSet *x) {
      return lockstep::power(math, library, x[0], x[1]);
    });
  };
}

Semantics arctangent(Library library) {
  return [=](Decoder &decoder) {
    map(decoder, [=](const FloatMath &math, const FloatSet *x) {
      return lockstep::arctangent(math, library, x[0], x[1]);
    });
  };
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
    int by = int(std::clamp(n, -4096.0, 4096.0));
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
      *lane.out(0) =
          isSpecial && !specialIsPoison && !(x.lo < x.hi) ? x.store() : Element::poison();
      *lane.out(1) = Element::poison();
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
    if (operand.state & Element::KnownNaN)
      possible = math.format.isSignalling(operand.word) ? llvm::fcSNan : llvm::fcQNan;
    else if (x.nan && math.followsOneExecution())
      possible = llvm::fcQNan;
    *lane.out() = x.any ? Element::poison() : truthOf(possible & classes, possible & ~classes);
  });
}

Semantics classification(llvm::FPClassTest classes) {
  return [classes](Decoder &decoder) { classify(decoder, classes); };
}

void convert(Decoder &decoder) {
  decoder.map([from = mathFor(decoder, decoder.operandScalar(0)),
               to = mathFor(decoder, decoder.resultScalar()),
               rounding = decoder.rules.rounding](Machine &, Lane lane) {
    *lane.out() = to.round(from.admit(FloatSet::load(*lane.in(0))), rounding).store();
  });
}

Semantics fromInteger(bool isSigned) {
  return [isSigned](Decoder &decoder) {
    decoder.map([isSigned, math = mathFor(decoder, decoder.resultScalar()).unpreserved(),
                 width = decoder.operandScalar(0).width,
                 rounding = decoder.rules.rounding](Machine &, Lane lane) {
      APInt integer = loadBits(lane.in(0), width);
      double value = 0;
      if (width <= 53) {
        value = isSigned ? double(integer.getSExtValue()) : double(integer.getZExtValue());
      } else {
        APFloat real(0.0);
        bool isFinal = math.format.isDouble();
        auto mode = !isFinal ? llvm::RoundingMode::TowardZero
                    : rounding == llvm::RoundingMode::Dynamic
                        ? llvm::RoundingMode::NearestTiesToEven
                        : rounding;
        bool isInexact = real.convertFromAPInt(integer, isSigned, mode) != APFloat::opOK;
        value = real.convertToDouble();
        value = roundToOdd(value, isInexact && !isFinal ? value : 0);
      }
      *lane.out() = lane.in(0)->isPoison() ? Element::poison()
                                           : math.round(FloatSet::of(value), rounding).store();
    });
  };
}

Semantics toInteger(bool isSigned) {
  return [isSigned](Decoder &decoder) {
    unsigned width = decoder.resultScalar().width;
    double end = std::ldexp(1.0, int(width) - isSigned);
    decoder.map([=, math = mathFor(decoder, decoder.operandScalar(0)).unpreserved(),
                 fault = decoder.rules.overflow](Machine &machine, Lane lane) {
      FloatSet x = math.admit(FloatSet::load(*lane.in(0)));
      double lo = std::trunc(x.lo);
      double hi = std::trunc(x.hi);
      bool fits = !x.any && !x.nan && !x.hasInfinity() && lo >= (isSigned ? -end : 0) && hi < end;
      bool isPoisonOperand = x.any && math.followsOneExecution();
      if (!fits && fault == Fault::Undefined && !isPoisonOperand)
        machine.undefined("a float does not fit the integer type");
      if (fits && lo == hi)
        storeBits(llvm::APIntOps::RoundDoubleToAPInt(lo, std::max(width, 64U)).trunc(width),
                  lane.out());
      else
        *lane.out() = Element::poison();
    });
  };
}

} // namespace lockstep::floats
