#include "reference/FloatFormat.h"

#include "llvm/Support/MathExtras.h"

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

using llvm::APFloat;
using llvm::RoundingMode;

namespace lockstep {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Subnormal doubles give -1023, which is below every format's least exponent.
int exponentOf(double value) { return int((std::bit_cast<uint64_t>(value) >> 52) & 0x7ff) - 1023; }

double powerOfTwo(int exponent) {
  if (exponent < -1022)
    return std::ldexp(1.0, exponent);
  return std::bit_cast<double>(uint64_t(exponent + 1023) << 52);
}

double roundToInteger(double value, RoundingMode mode) {
  switch (mode) {
  case RoundingMode::TowardZero:
    return std::trunc(value);
  case RoundingMode::TowardPositive:
    return std::ceil(value);
  case RoundingMode::TowardNegative:
    return std::floor(value);
  case RoundingMode::NearestTiesToAway:
    return std::round(value);
  default:
    return std::rint(value);
  }
}

double toDouble(APFloat value) {
  // APFloat converts the NaN of f8E8M0FNU, which has no fraction bits, to infinity.
  if (value.isNaN())
    return std::nan("");
  bool losesInfo = false;
  value.convert(APFloat::IEEEdouble(), RoundingMode::NearestTiesToEven, &losesInfo);
  return value.convertToDouble();
}

} // namespace

FloatFormat::FloatFormat(const llvm::fltSemantics &semantics)
    : semantics(&semantics), width(APFloat::semanticsSizeInBits(semantics)),
      precision(APFloat::semanticsPrecision(semantics)),
      minExponent(APFloat::semanticsMinExponent(semantics)),
      largest(toDouble(APFloat::getLargest(semantics))), leastNormal(powerOfTwo(minExponent)),
      hasInfinity(APFloat::semanticsHasInf(semantics)), hasNaN(APFloat::semanticsHasNaN(semantics)),
      hasZero(APFloat::semanticsHasZero(semantics)),
      hasNegativeZero(hasZero && APFloat::getZero(semantics, /*Negative=*/true).isNegative()),
      isSingle(&semantics == &APFloat::IEEEsingle()) {}

const FloatFormat *FloatFormat::get(const llvm::fltSemantics &semantics) {
  static const std::vector<FloatFormat> formats = [] {
    std::vector<FloatFormat> all;
    for (int kind = 0; kind <= APFloat::S_MaxSemantics; ++kind) {
      const llvm::fltSemantics &each = APFloat::EnumToSemantics(APFloat::Semantics(kind));
      if (APFloat::semanticsSizeInBits(each) <= 64)
        all.push_back(FloatFormat(each));
    }
    return all;
  }();
  for (const FloatFormat &format : formats)
    if (format.semantics == &semantics)
      return &format;
  return nullptr;
}

double FloatFormat::ulp(double value, int maxPrecision) const {
  int exponent = std::max(exponentOf(std::min(std::abs(value), largest)), minExponent);
  return powerOfTwo(exponent - std::min(precision, maxPrecision) + 1);
}

double FloatFormat::round(double value, RoundingMode mode) const {
  if (isDouble() || !std::isfinite(value))
    return value;
  double quantum = powerOfTwo(std::max(exponentOf(value), minExponent) - precision + 1);
  // The quotient of a tiny double could underflow and lose that it is not zero.
  double scaled =
      value == 0 ? value : std::copysign(std::max(std::abs(value) / quantum, 0.25), value);
  double rounded = roundToInteger(scaled, mode) * quantum;
  if (rounded == 0 && !hasNegativeZero)
    return 0;
  if (std::abs(rounded) <= largest)
    return rounded;
  bool inward = mode == RoundingMode::TowardZero ||
                mode == (value > 0 ? RoundingMode::TowardNegative : RoundingMode::TowardPositive);
  return std::copysign(inward ? largest : infinity, value);
}

double FloatFormat::decode(uint64_t bits) const {
  if (isSingle)
    return std::bit_cast<float>(uint32_t(bits));
  if (isDouble())
    return std::bit_cast<double>(bits);
  if (!hasInfinity)
    return toDouble(APFloat(*semantics, llvm::APInt(width, bits)));
  uint64_t hidden = uint64_t(1) << (precision - 1);
  uint64_t fraction = bits & (hidden - 1);
  auto allOnes = llvm::maskTrailingOnes<uint64_t>(width - precision);
  uint64_t field = (bits >> (precision - 1)) & allOnes;
  double magnitude = 0;
  if (field == allOnes)
    magnitude = fraction ? std::nan("") : infinity;
  else
    magnitude = double(field ? hidden + fraction : fraction) *
                powerOfTwo(minExponent + std::max(int(field), 1) - precision);
  return (bits >> (width - 1)) ? -magnitude : magnitude;
}

uint64_t FloatFormat::encode(double value) const {
  if (std::isnan(value))
    return hasNaN ? APFloat::getQNaN(*semantics).bitcastToAPInt().getZExtValue() : 0;
  if (isSingle)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (isDouble())
    return std::bit_cast<uint64_t>(value);
  if (!hasInfinity || std::isinf(value)) {
    APFloat converted(value);
    bool losesInfo = false;
    converted.convert(*semantics, RoundingMode::NearestTiesToEven, &losesInfo);
    return converted.bitcastToAPInt().getZExtValue();
  }
  // The hidden bit of a normal number carries into the exponent field.
  int exponent = std::max(exponentOf(value), minExponent);
  auto significand = uint64_t(std::abs(value) * powerOfTwo(precision - 1 - exponent));
  return (uint64_t(std::signbit(value)) << (width - 1)) |
         ((uint64_t(exponent - minExponent) << (precision - 1)) + significand);
}

double roundToOdd(double nearest, double error) {
  auto bits = std::bit_cast<uint64_t>(nearest);
  if (error == 0 || !std::isfinite(nearest) || (bits & 1))
    return nearest;
  return std::bit_cast<double>((error > 0) == (nearest > 0) ? bits + 1 : bits - 1);
}

} // namespace lockstep
