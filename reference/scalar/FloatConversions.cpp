// Conversions between float formats, and between floats and integers.
#include "reference/scalar/Floats.h"
#include "reference/scalar/NaNs.h"

using namespace mlir;

namespace lockstep::floats {

void convert(Decoder &decoder) {
  decoder.map([from = mathFor(decoder, decoder.operandScalar(0)),
               to = mathFor(decoder, decoder.resultScalar()),
               rounding = decoder.rules.rounding](Machine &, Lane lane) {
    FloatSet result = to.convert(from.admit(FloatSet::load(*lane.in(0))), rounding);
    *lane.out() = store(to, result, maySignal(*lane.in(0), from.format));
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
