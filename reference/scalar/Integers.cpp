#include "reference/scalar/Integers.h"

using llvm::APInt;

namespace lockstep::integers {
namespace {

using Checked = APInt (APInt::*)(const APInt &, bool &) const;

/// Poison also stands for an unknown value. Where overflow is undefined, an unknown operand thus
/// makes the input one that cannot be judged.
void voidUnknownOperands(Decoder &decoder) {
  if (decoder.rules.overflow != Fault::Undefined || decoder.environment.oneExecution)
    return;
  decoder.emit([operands = decoder.slots(decoder.op->getOperands())](Machine &machine) {
    for (const Slot &slot : operands)
      if (std::any_of(slot.data, slot.data + slot.size, std::mem_fn(&Element::isPoison)))
        machine.undefined("an unknown operand may overflow");
  });
}

/// An op that wraps, unless the rules forbid it.
template <typename Function>
void wrapping(Decoder &decoder, Function function, Checked asSigned, Checked asUnsigned) {
  Rules rules = decoder.rules;
  if (!rules.noSignedWrap && !rules.noUnsignedWrap)
    return map<2>(decoder, function);
  voidUnknownOperands(decoder);
  map<2>(decoder, [=](const APInt &a, const APInt &b) -> Result {
    Result result = function(a, b);
    auto overflows = [&](Checked checked) {
      bool overflow = false;
      (void)(a.*checked)(b, overflow);
      return overflow;
    };
    if (result.fault == Fault::None && ((rules.noSignedWrap && overflows(asSigned)) ||
                                        (rules.noUnsignedWrap && overflows(asUnsigned))))
      return {rules.overflow, "overflow in an op that forbids it"};
    return result;
  });
}

/// `a` or its negation, as `shouldNegate` says.
void negateIf(Decoder &decoder, bool (*shouldNegate)(const APInt &)) {
  Rules rules = decoder.rules;
  if (rules.noSignedWrap || rules.noUnsignedWrap)
    voidUnknownOperands(decoder);
  map<1>(decoder, [=](const APInt &a) -> Result {
    if (!shouldNegate(a))
      return a;
    if ((rules.noSignedWrap && a.isMinSignedValue()) || (rules.noUnsignedWrap && !a.isZero()))
      return {rules.overflow, "overflow in an op that forbids it"};
    return -a;
  });
}

Result divided(const APInt &a, const APInt &b, Division kind, bool exact) {
  switch (kind) {
  case Division::Unsigned:
    return exact && !a.urem(b).isZero() ? Result(Fault::Poison) : a.udiv(b);
  case Division::UnsignedCeil:
    return llvm::APIntOps::RoundingUDiv(a, b, APInt::Rounding::UP);
  case Division::UnsignedRemainder:
    return a.urem(b);
  case Division::Signed:
    return exact && !a.srem(b).isZero() ? Result(Fault::Poison) : a.sdiv(b);
  case Division::SignedCeil:
    return llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::UP);
  case Division::SignedFloor:
    return llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN);
  case Division::SignedRemainder:
    return a.srem(b);
  case Division::SignedModulo:
    return a - b * llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN);
  }
  llvm_unreachable("unknown division");
}

template <bool Arithmetic>
void shiftRight(Decoder &decoder) {
  map<2>(decoder, [exact = decoder.rules.exact](const APInt &a, const APInt &count) -> Result {
    if (count.uge(a.getBitWidth()) || (exact && count.ugt(a.countr_zero())))
      return Fault::Poison;
    auto by = unsigned(count.getZExtValue());
    return Arithmetic ? a.ashr(by) : a.lshr(by);
  });
}

bool holds(Predicate predicate, const APInt &a, const APInt &b) {
  switch (predicate) {
  case Predicate::eq:
    return a == b;
  case Predicate::ne:
    return a != b;
  case Predicate::slt:
    return a.slt(b);
  case Predicate::sle:
    return a.sle(b);
  case Predicate::sgt:
    return a.sgt(b);
  case Predicate::sge:
    return a.sge(b);
  case Predicate::ult:
    return a.ult(b);
  case Predicate::ule:
    return a.ule(b);
  case Predicate::ugt:
    return a.ugt(b);
  case Predicate::uge:
    return a.uge(b);
  }
  llvm_unreachable("unknown predicate");
}

void resize(Decoder &decoder, bool isSigned) {
  map<1>(decoder,
         [isSigned, rules = decoder.rules,
          width = decoder.resultScalar().width](const APInt &a) -> Result {
           if ((rules.noSignedWrap && !a.isSignedIntN(width)) ||
               (rules.noUnsignedWrap && !a.isIntN(width)))
             return Fault::Poison;
           return isSigned ? a.sextOrTrunc(width) : a.zextOrTrunc(width);
         });
}

APInt countIn(const APInt &like, unsigned count) {
  return APInt(like.getBitWidth(), count, /*isSigned=*/false, /*implicitTrunc=*/true);
}

} // namespace

Semantics unary(Result (*function)(const APInt &)) {
  return [function](Decoder &decoder) { map<1>(decoder, function); };
}

Semantics binary(Result (*function)(const APInt &, const APInt &)) {
  return [function](Decoder &decoder) { map<2>(decoder, function); };
}

Semantics ternary(Result (*function)(const APInt &, const APInt &, const APInt &)) {
  return [function](Decoder &decoder) { map<3>(decoder, function); };
}

void add(Decoder &decoder) {
  wrapping(
      decoder, [](const APInt &a, const APInt &b) -> Result { return a + b; }, &APInt::sadd_ov,
      &APInt::uadd_ov);
}

void subtract(Decoder &decoder) {
  wrapping(
      decoder, [](const APInt &a, const APInt &b) -> Result { return a - b; }, &APInt::ssub_ov,
      &APInt::usub_ov);
}

void multiply(Decoder &decoder) {
  wrapping(
      decoder, [](const APInt &a, const APInt &b) -> Result { return a * b; }, &APInt::smul_ov,
      &APInt::umul_ov);
}

void negate(Decoder &decoder) {
  negateIf(decoder, [](const APInt &) { return true; });
}

void absolute(Decoder &decoder) {
  negateIf(decoder, [](const APInt &a) { return a.isNegative(); });
}

void divide(Decoder &decoder, Division kind, bool negativeIsPoison) {
  decoder.map([=, width = decoder.resultScalar().width,
               exact = decoder.rules.exact](Machine &machine, Lane lane) {
    APInt a = loadBits(lane.in(0), width);
    APInt b = loadBits(lane.in(1), width);
    if (lane.in(1)->isPoison())
      return machine.undefined("division by poison");
    if (b.isZero())
      return machine.undefined("division by zero");
    if (kind >= Division::Signed && b.isAllOnes() &&
        (lane.in(0)->isPoison() || a.isMinSignedValue()))
      return machine.undefined("signed division overflow");
    if (lane.in(0)->isPoison() || (negativeIsPoison && (a.isNegative() || b.isNegative())))
      *lane.out() = Element::poison();
    else
      store(machine, divided(a, b, kind, exact), lane.out());
  });
}

Semantics division(Division kind) {
  return [kind](Decoder &decoder) { divide(decoder, kind); };
}

Semantics extended(Extended kind) {
  return [kind](Decoder &decoder) {
    decoder.map([kind, width = decoder.operandScalar(0).width](Machine &, Lane lane) {
      if (lane.in(0)->isPoison() || lane.in(1)->isPoison()) {
        *lane.out(0) = *lane.out(1) = Element::poison();
        return;
      }
      APInt a = loadBits(lane.in(0), width);
      APInt b = loadBits(lane.in(1), width);
      if (kind == Extended::Add || kind == Extended::Subtract) {
        storeBits(kind == Extended::Add ? a + b : a - b, lane.out(0));
        // The carry's type differs between dialects, but zero elements fit them all.
        std::fill_n(lane.out(1), lane.lanes.outStride[1], Element{});
        lane.out(1)->word = kind == Extended::Add ? (a + b).ult(a) : a.ult(b);
        return;
      }
      storeBits(a * b, lane.out(0));
      storeBits(kind == Extended::SignedMultiply ? llvm::APIntOps::mulhs(a, b)
                                                 : llvm::APIntOps::mulhu(a, b),
                lane.out(1));
    });
  };
}

void bitwiseAnd(Decoder &decoder) {
  map<2>(decoder, [](const APInt &a, const APInt &b) -> Result { return a & b; });
}

void bitwiseOr(Decoder &decoder) {
  map<2>(decoder, [](const APInt &a, const APInt &b) -> Result { return a | b; });
}

void bitwiseXor(Decoder &decoder) {
  map<2>(decoder, [](const APInt &a, const APInt &b) -> Result { return a ^ b; });
}

void shiftLeft(Decoder &decoder) {
  auto shift = [](const APInt &a, const APInt &count) -> Result {
    if (count.uge(a.getBitWidth()))
      return Fault::Poison;
    return a.shl(unsigned(count.getZExtValue()));
  };
  wrapping(decoder, shift, &APInt::sshl_ov, &APInt::ushl_ov);
}

void shiftRightLogical(Decoder &decoder) { shiftRight<false>(decoder); }
void shiftRightArithmetic(Decoder &decoder) { shiftRight<true>(decoder); }

Result populationCount(const APInt &a) { return countIn(a, a.popcount()); }
Result reverseBits(const APInt &a) { return a.reverseBits(); }
Result leadingZeros(const APInt &a) { return countIn(a, a.countl_zero()); }
Result trailingZeros(const APInt &a) { return countIn(a, a.countr_zero()); }
Result signedMin(const APInt &a, const APInt &b) { return llvm::APIntOps::smin(a, b); }
Result signedMax(const APInt &a, const APInt &b) { return llvm::APIntOps::smax(a, b); }
Result unsignedMin(const APInt &a, const APInt &b) { return llvm::APIntOps::umin(a, b); }
Result unsignedMax(const APInt &a, const APInt &b) { return llvm::APIntOps::umax(a, b); }

void compare(Decoder &decoder, Predicate predicate) {
  map<2>(decoder, [predicate](const APInt &a, const APInt &b) -> Result {
    return APInt(1, holds(predicate, a, b));
  });
}

Semantics comparison(Predicate predicate) {
  return [predicate](Decoder &decoder) { compare(decoder, predicate); };
}

void signExtend(Decoder &decoder) { resize(decoder, /*isSigned=*/true); }
void zeroExtend(Decoder &decoder) { resize(decoder, /*isSigned=*/false); }

} // namespace lockstep::integers
