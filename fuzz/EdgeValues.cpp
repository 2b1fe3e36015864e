#include "fuzz/EdgeValues.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A value with more scalars than this mostly stays away from edges, which would turn every sum
/// over it into NaN or overflow.
constexpr size_t fewScalars = 4;

double powerOfTwo(int64_t exponent) { return std::ldexp(1.0, int(exponent)); }

} // namespace

std::optional<Range> Range::fromAttribute(Attribute attribute) {
  if (auto ends = dyn_cast<DenseI64ArrayAttr>(attribute); ends && ends.size() == 2)
    return integers(ends[0], ends[1]);
  if (auto ends = dyn_cast<DenseF64ArrayAttr>(attribute);
      ends && ends.size() == 2 && ends[0] <= ends[1])
    return floats(ends[0], ends[1]);
  return std::nullopt;
}

Attribute Range::toAttribute(MLIRContext *context) const {
  if (isFloat)
    return DenseF64ArrayAttr::get(context, {least, greatest});
  return DenseI64ArrayAttr::get(context, {lo, hi});
}

Style EdgeValues::anyStyle() {
  using enum Style;
  static constexpr std::array weighted = {Edge,   Edge,   Edge,   Edge,   Edge,  Edge,
                                          Random, Random, Spread, Spread, Small, Small,
                                          Small,  Count,  Count,  Tiny};
  return choices.pick(weighted);
}

uint64_t EdgeValues::integer(unsigned width, Style style) {
  // One draw serves for all the small decisions, since this is a campaign's innermost loop.
  uint64_t bits = choices.bits();
  unsigned kind = bits & 15;
  uint64_t nudge = ((bits >> 4) & 0xff) % 3 - 1;
  uint64_t sign = (bits >> 12) & 1 ? ~uint64_t(0) : 0;
  auto below = [rest = bits >> 32](uint64_t count) { return (rest * count) >> 32; };
  auto someWidth = [&] {
    return widths.empty() ? width : widths[((bits >> 16) & 0xff) % widths.size()];
  };
  uint64_t least = uint64_t(1) << (width - 1);
  switch (style) {
  case Style::Random:
    return bits;
  case Style::Spread:
    return (choices.bits() >> (63 - below(width))) ^ sign;
  case Style::Small:
    return below(33) - 16;
  case Style::Count:
    return kind < 3   ? 0
           : kind < 6 ? someWidth()
           : kind < 8 ? someWidth() - 1
                      : below(someWidth() + 1);
  case Style::Tiny:
    return kind & 1;
  case Style::Edge:
    break;
  }
  if (kind < 4)
    return nudge;
  if (kind < 5)
    return (2 + below(6)) ^ sign;
  if (kind < 7)
    return least;
  if (kind < 9)
    return least + nudge;
  if (kind < 10)
    return someWidth() + nudge;
  if (kind < 12)
    return ((uint64_t(1) << (std::min(someWidth(), 64U) - 1)) << below(2)) + nudge;
  if (kind < 14 && !constants.empty())
    return constants[below(constants.size())] + nudge;
  return ((uint64_t(1) << below(width)) + nudge) ^ sign;
}

uint64_t EdgeValues::integerIn(unsigned width, Style style, const Range &range) {
  auto mask = llvm::maskTrailingOnes<uint64_t>(width);
  uint64_t span = (uint64_t(range.hi) - uint64_t(range.lo)) & mask;
  uint64_t value = integer(width, style);
  if (((value - range.lo) & mask) <= span)
    return value;
  if (style == Style::Edge && choices.percent(60))
    return choices.percent(50) ? range.lo : range.hi;
  return range.lo + choices.below(span + 1);
}

double EdgeValues::real(const FloatFormat &format, Style style) {
  double sign = choices.below(2) ? -1 : 1;
  switch (style) {
  case Style::Random:
    return format.decode(choices.bits() & llvm::maskTrailingOnes<uint64_t>(format.width));
  case Style::Spread: {
    int reach = std::min(20, -format.minExponent / 2);
    return sign * (1 + choices.fraction()) * powerOfTwo(choices.between(-reach, reach));
  }
  case Style::Small:
    return sign * (choices.below(2) ? 0.25 * double(choices.below(33)) : 4 * choices.fraction());
  case Style::Count:
    return 0.125 + 3 * choices.fraction();
  case Style::Tiny:
    return choices.fraction();
  case Style::Edge:
    break;
  }
  double tiniest = format.ulp(0);
  switch (choices.below(12)) {
  case 0:
  case 1:
    return sign * 0.0;
  case 2:
    return sign;
  case 3:
    return sign * FloatSet::infinity;
  case 4:
    return std::nan("");
  case 5:
    return sign *
           choices.pick({tiniest, 3 * tiniest, format.leastNormal - tiniest, format.leastNormal});
  case 6:
    return sign * format.largest / choices.pick({1, 2});
  case 7:
  case 8:
    return sign * (0.5 + double(choices.below(choices.pick({4, 300}))));
  case 9: {
    // Halfway between two values of some narrower format.
    double halfUnit = powerOfTwo(-choices.between(1, format.precision));
    return sign * (1 + halfUnit * double(choices.pick({1, 3}))) *
           powerOfTwo(choices.between(-26, 16));
  }
  default: {
    double power =
        powerOfTwo(choices.percent(50) ? choices.pick({-1, 0, 7, 8, 15, 16, 23, 24, 31, 32, 63, 64})
                                       : choices.between(format.minExponent, -format.minExponent));
    return sign * (power + format.ulp(power) * choices.pick({-0.5, 0.0, 1.0}));
  }
  }
}

double EdgeValues::realIn(const FloatFormat &format, Style style, const Range &range) {
  double least =
      format.round(std::max(range.least, -format.largest), llvm::RoundingMode::TowardPositive);
  double greatest =
      format.round(std::min(range.greatest, format.largest), llvm::RoundingMode::TowardNegative);
  double value = format.roundToNearest(real(format, style));
  if (value >= least && value <= greatest)
    return value;
  if (style == Style::Edge && choices.percent(40))
    return choices.percent(50) ? least : greatest;
  double share = choices.fraction();
  return least * (1 - share) + greatest * share;
}

void EdgeValues::wide(const Scalar &scalar, Style style, Element *to) {
  if (scalar.isFloat()) {
    const llvm::fltSemantics &semantics = cast<FloatType>(scalar.type).getFloatSemantics();
    APFloat value(real(*FloatFormat::get(APFloat::IEEEdouble()), style));
    bool losesInfo = false;
    value.convert(semantics, llvm::RoundingMode::NearestTiesToEven, &losesInfo);
    if (value.isFiniteNonZero() && choices.percent(50))
      value.next(choices.percent(50));
    return storeBits(value.bitcastToAPInt(), to);
  }
  APInt value = APInt(64, integer(64, style)).sext(scalar.width);
  if (style == Style::Edge && choices.percent(50))
    value = APInt::getOneBitSet(scalar.width, choices.percent(50) ? scalar.width - 1
                                                                  : choices.below(scalar.width)) -
            choices.below(2);
  for (unsigned at = 64; style == Style::Random && at < scalar.width; at += 64)
    value.insertBits(choices.bits(), at, std::min(64U, scalar.width - at));
  storeBits(value, to);
}

void EdgeValues::fill(ArrayRef<Run> runs, Style style, const std::optional<Range> &range,
                      Element *to) {
  for (const auto &[scalar, count] : runs) {
    bool isDiluted = style == Style::Edge && count > fewScalars && choices.percent(60);
    bool isBounded = range && range->isFloat == (scalar.format != nullptr);
    // A reduction or a window shows its start value only if all that it sees is the same edge.
    unsigned repeats =
        style == Style::Edge && count > 2 && !isDiluted ? choices.pick({0, 80, 100}) : 0;
    for (size_t i = 0; i < count; ++i, to += scalar.size()) {
      if (i > 0 && repeats > 0 && choices.percent(repeats)) {
        std::copy_n(to - scalar.size(), scalar.size(), to);
        continue;
      }
      Style own = isDiluted && choices.below(count) > 1 ? Style::Small : style;
      if (scalar.width > 64) {
        wide(scalar, isBounded ? Style::Count : own, to);
      } else if (const FloatFormat *format = scalar.format) {
        double value =
            format->roundToNearest(isBounded ? realIn(*format, own, *range) : real(*format, own));
        // Encoding turns what a small format lacks into something that it has.
        *to = std::isnan(value) || !format->hasInfinity
                  ? floatFromBits(format->encode(value), *format)
                  : FloatSet{value, value}.store();
      } else {
        uint64_t value = isBounded           ? integerIn(scalar.width, own, *range)
                         : scalar.width == 1 ? choices.below(2)
                                             : integer(scalar.width, own);
        *to = {value & llvm::maskTrailingOnes<uint64_t>(scalar.width)};
      }
    }
  }
}

} // namespace lockstep
