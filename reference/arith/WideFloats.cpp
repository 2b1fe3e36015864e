#include "reference/arith/WideFloats.h"

#include "reference/Values.h"
#include "reference/scalar/Floats.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir;
using llvm::RoundingMode;

namespace lockstep {
namespace {

const llvm::fltSemantics &semanticsOf(const Scalar &scalar) {
  return cast<FloatType>(scalar.type).getFloatSemantics();
}

std::optional<APFloat> loadFloat(const Element *element, const Scalar &scalar) {
  bool isOnlyNaN = (element->state & Element::MaybeNaN) &&
                   (!scalar.format || !FloatSet::load(*element).hasNumbers());
  if (!isOnlyNaN && !exactBits(element, scalar))
    return std::nullopt;
  return APFloat(semanticsOf(scalar), someBits(element, scalar));
}

void storeFloat(const APFloat &value, const Scalar &scalar, Element *to) {
  fromBits(value.bitcastToAPInt(), scalar, to);
  if (value.isNaN())
    *to = scalar.format ? FloatSet{.nan = true}.store() : Element{to->word, 0, Element::MaybeNaN};
}

std::optional<APFloat> binary(Operation *op, APFloat a, const APFloat &b, bool oneExecution) {
  if (isa<arith::AddFOp>(op))
    return a + b;
  if (isa<arith::SubFOp>(op))
    return a - b;
  if (isa<arith::MulFOp>(op))
    return a * b;
  if (isa<arith::DivFOp>(op))
    return a / b;
  if (isa<arith::MinimumFOp>(op))
    return llvm::minimum(a, b);
  if (isa<arith::MaximumFOp>(op))
    return llvm::maximum(a, b);
  if (isa<arith::RemFOp>(op)) {
    a.mod(b);
    return a;
  }
  bool isOpen = (a.isZero() && b.isZero() && a.isNegative() != b.isNegative()) || a.isSignaling() ||
                b.isSignaling();
  if (isOpen && !oneExecution)
    return std::nullopt;
  return isa<arith::MinNumFOp>(op) ? llvm::minimumnum(a, b) : llvm::maximumnum(a, b);
}

/// The double from which a narrower format rounds as it would from `value`.
double toOddDouble(APFloat value) {
  bool isInexact = false;
  value.convert(APFloat::IEEEdouble(), RoundingMode::TowardZero, &isInexact);
  uint64_t bits = value.bitcastToAPInt().getZExtValue();
  return std::bit_cast<double>(bits | uint64_t(isInexact && value.isFinite()));
}

/// The narrow formats' own rounding knows what becomes of the values that they lack.
void truncate(Decoder &decoder) {
  decoder.map([from = decoder.operandScalar(0), rounding = decoder.rules.rounding,
               math = floats::mathFor(decoder, decoder.resultScalar())](Machine &, Lane lane) {
    std::optional<APFloat> value = loadFloat(lane.in(0), from);
    *lane.out() =
        value ? math.round(FloatSet::of(toOddDouble(*value)), rounding).store() : Element::poison();
  });
}

unsigned relationOf(const APFloat &a, const APFloat &b) {
  return a == b ? Equal : a < b ? Less : a > b ? Greater : Unordered;
}

} // namespace

void decodeWideFloatOp(Decoder &decoder) {
  if (decoder.rules.fastMath != FastMath())
    return decoder.unsupported("fast-math flags on f80 and f128");
  if (const FloatFormat *format = decoder.resultScalar().format; format && !format->isDouble())
    return truncate(decoder);
  RoundingMode mode = decoder.rules.rounding == RoundingMode::Dynamic
                          ? RoundingMode::NearestTiesToEven
                          : decoder.rules.rounding;
  decoder.map([mode, op = decoder.op, from = decoder.operandScalar(0), to = decoder.resultScalar(),
               oneExecution = decoder.environment.oneExecution](Machine &, Lane lane) {
    *lane.out() = Element::poison();
    bool isInexact = false;
    if (!from.isFloat()) {
      APFloat result(semanticsOf(to));
      result.convertFromAPInt(loadBits(lane.in(0), from.width), isa<arith::SIToFPOp>(op), mode);
      if (!lane.in(0)->isPoison())
        storeFloat(result, to, lane.out());
      return;
    }
    std::optional<APFloat> a = loadFloat(lane.in(0), from);
    std::optional<APFloat> b = op->getNumOperands() == 2 ? loadFloat(lane.in(1), from) : a;
    if (!a || !b)
      return;
    if (auto compare = dyn_cast<arith::CmpFOp>(op)) {
      unsigned relations = floats::relationsOf(uint64_t(compare.getPredicate()));
      *lane.out() = {(relations & relationOf(*a, *b)) != 0};
    } else if (!to.isFloat()) {
      llvm::APSInt integer(to.width, /*isUnsigned=*/isa<arith::FPToUIOp>(op));
      if (a->convertToInteger(integer, RoundingMode::TowardZero, &isInexact) !=
          APFloat::opInvalidOp)
        storeBits(integer, lane.out());
    } else if (isa<arith::NegFOp>(op)) {
      storeFloat(-*a, to, lane.out());
    } else if (op->getNumOperands() == 1) {
      a->convert(semanticsOf(to), mode, &isInexact);
      storeFloat(*a, to, lane.out());
    } else if (std::optional<APFloat> result = binary(op, *a, *b, oneExecution)) {
      storeFloat(*result, to, lane.out());
    }
  });
}

} // namespace lockstep
