// Integer ops, shared by every dialect. The decoder's `Rules` say what else is undefined.
#pragma once

#include "reference/Decoder.h"
#include "reference/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace lockstep::integers {

/// A scalar function's value, or the rule that its operands broke.
struct Result {
  Result(llvm::APInt value) : value(std::move(value)) {}
  Result(Fault fault, const char *why = "") : fault(fault), why(why) {}

  llvm::APInt value;
  Fault fault = Fault::None;
  const char *why = "";
};

inline void store(Machine &machine, const Result &result, Element *to) {
  if (LLVM_LIKELY(result.fault == Fault::None))
    return storeBits(result.value, to);
  *to = Element::poison();
  if (result.fault == Fault::Undefined)
    machine.undefined(result.why);
}

/// Maps `function` over `Arity` integer operands. A poison operand gives poison.
template <size_t Arity, typename Function>
void map(Decoder &decoder, Function function) {
  std::array<unsigned, Arity> widths{};
  for (size_t i = 0; i < Arity; ++i)
    widths[i] = decoder.operandScalar(i).width;
  decoder.map([=](Machine &machine, Lane lane) {
    [&]<size_t... I>(std::index_sequence<I...>) {
      if (((lane.in(I)->state | ...) & Element::Poison) != 0)
        *lane.out() = Element::poison();
      else
        store(machine, function(loadBits(lane.in(I), widths[I])...), lane.out());
    }(std::make_index_sequence<Arity>());
  });
}

/// `map` for the ops whose speed does not matter enough to deserve a loop of their own.
Semantics unary(Result (*function)(const llvm::APInt &));
Semantics binary(Result (*function)(const llvm::APInt &, const llvm::APInt &));
Semantics ternary(Result (*function)(const llvm::APInt &, const llvm::APInt &,
                                     const llvm::APInt &));

void add(Decoder &decoder);
void subtract(Decoder &decoder);
void multiply(Decoder &decoder);
void negate(Decoder &decoder);
/// The least value is its own absolute value, unless signed wrap is forbidden.
void absolute(Decoder &decoder);

enum class Division {
  Unsigned,
  UnsignedCeil,
  UnsignedRemainder,
  Signed,
  SignedCeil,
  SignedFloor,
  /// Has the sign of the dividend.
  SignedRemainder,
  /// Has the sign of the divisor.
  SignedModulo,
};

/// A zero or poison divisor, and the least value over -1, are undefined.
void divide(Decoder &decoder, Division kind, bool negativeIsPoison = false);
Semantics division(Division kind);

/// Two results: the wrapped value, and the carry or the high half.
enum class Extended { Add, Subtract, SignedMultiply, UnsignedMultiply };
Semantics extended(Extended kind);

void bitwiseAnd(Decoder &decoder);
void bitwiseOr(Decoder &decoder);
void bitwiseXor(Decoder &decoder);

/// A count of the width or more gives poison. The count may have another width.
void shiftLeft(Decoder &decoder);
void shiftRightLogical(Decoder &decoder);
void shiftRightArithmetic(Decoder &decoder);

Result populationCount(const llvm::APInt &a);
Result reverseBits(const llvm::APInt &a);
Result leadingZeros(const llvm::APInt &a);
Result trailingZeros(const llvm::APInt &a);
Result signedMin(const llvm::APInt &a, const llvm::APInt &b);
Result signedMax(const llvm::APInt &a, const llvm::APInt &b);
Result unsignedMin(const llvm::APInt &a, const llvm::APInt &b);
Result unsignedMax(const llvm::APInt &a, const llvm::APInt &b);

using Predicate = mlir::arith::CmpIPredicate;
void compare(Decoder &decoder, Predicate predicate);
Semantics comparison(Predicate predicate);

/// Each truncates if the result is narrower.
void signExtend(Decoder &decoder);
void zeroExtend(Decoder &decoder);

} // namespace lockstep::integers
