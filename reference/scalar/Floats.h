// Float ops, shared by every dialect.
#pragma once

#include "reference/Decoder.h"
#include "reference/OpTable.h"
#include "reference/scalar/Functions.h"

namespace lockstep::floats {

/// The arithmetic of `scalar` under the current op's flags. If the format is too wide, the op is
/// unsupported.
FloatMath mathFor(Decoder &decoder, const Scalar &scalar);

/// Gives the result for the operands at one position.
using Kernel = std::function<FloatSet(const FloatMath &, const FloatSet *)>;

/// Maps `kernel` over operands that have the result's format.
void map(Decoder &decoder, Kernel kernel);
Semantics elementwise(Kernel kernel);

Semantics add();
Semantics subtract();
Semantics multiply();
Semantics divide();
Semantics negate();
void absolute(Decoder &decoder);
/// C's `fmod`.
Semantics remainder();
Semantics fusedMultiplyAdd();
Semantics multiplyAdd();
Semantics minimum(OnNaN onNaN, bool ordersZeros);
Semantics maximum(OnNaN onNaN, bool ordersZeros);
/// `floor` and the like.
Semantics exact(double (*function)(double));
void copySign(Decoder &decoder);

Semantics function(Function function, Library library);
/// Defines ops that are named like functions of C's library, but for their case.
void defineFunctions(OpTable &table, llvm::StringRef prefix, RulesReader readRules, Library library,
                     std::initializer_list<llvm::StringRef> names);
Semantics power(Library library);
Semantics arctangent(Library library);
/// Two results: the sine and the cosine.
void sineAndCosine(Decoder &decoder);
/// The power of a float to a signed integer.
void integerPower(Decoder &decoder);
/// A float times two to a signed integer.
void scaleByPowerOfTwo(Decoder &decoder, bool overflowIsPoison);
/// Two results: a significand in [0.5, 1) and an exponent, which is unknown for NaN and infinity.
void splitExponent(Decoder &decoder, bool specialIsPoison);

/// True where one of `relations` holds.
void compare(Decoder &decoder, unsigned relations);
Semantics comparison(unsigned relations);
/// The relations of an `arith` or `llvm` predicate; both number them alike.
unsigned relationsOf(uint64_t predicate);

/// True for the floats of these classes.
void classify(Decoder &decoder, llvm::FPClassTest classes);
Semantics classification(llvm::FPClassTest classes);

/// From one float format to another.
void convert(Decoder &decoder);
Semantics fromInteger(bool isSigned);
/// Truncates. A value that does not fit leads to the rules' overflow fault.
Semantics toInteger(bool isSigned);

} // namespace lockstep::floats
