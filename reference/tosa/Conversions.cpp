// CAST, RESCALE and TABLE, and MLIR's `tosa.apply_scale`.
#include "reference/tosa/Dialect.h"
#include "reference/tosa/Scaling.h"
#include "reference/tosa/Setup.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

/// Maps `function(machine, element)` over the first operand.
template <typename Function>
Kernel mapElements(Setup &setup, Function function) {
  setup.yield(setup.shape(0));
  return [function = std::move(function)](const Call &call) {
    for (size_t i = 0; i < call.count; ++i)
      call.out[0][i] = function(call.machine, call.in[0][i]);
  };
}

Kernel castFloat(Setup &setup, const Accuracy &from, const Scalar &to) {
  if (to.format)
    return mapElements(setup, [from, to = setup.accuracy(to)](Machine &, const Element &element) {
      return to.convert(from.admit(element)).store();
    });
  return mapElements(setup, [from, width = to.width](Machine &machine, const Element &element) {
    FloatSet x = from.admit(element);
    if (x.any || x.nan) {
      machine.undefined("a float that may be NaN is cast to an integer");
      return Element::poison();
    }
    auto whole = [&](double end) {
      return saturate(int64_t(std::rint(std::clamp(end, -0x1p32, 0x1p32))), width);
    };
    return integerBetween(whole(x.lo), whole(x.hi), width);
  });
}

Kernel castElements(Setup &setup) {
  Scalar from = setup.scalar(0);
  Scalar to = setup.resultScalar();
  if (from.format)
    return castFloat(setup, setup.accuracy(from), to);
  if (to.format)
    return mapElements(setup, [from, to = setup.accuracy(to)](Machine &, const Element &element) {
      return element.isPoison()
                 ? Element::poison()
                 : to.rounded(FloatSet::of(double(signedOf(element, from.width)))).store();
    });
  return mapElements(setup, [from, to](Machine &, const Element &element) {
    if (element.isPoison())
      return Element::poison();
    if (from.width == 1 || to.width == 1)
      return Element{element.word != 0};
    return integerOf(signedOf(element, from.width), to.width);
  });
}

/// The input or the output of RESCALE.
struct Side {
  Side(Setup &setup, const Scalar &scalar, StringRef flag, unsigned zeroOperand)
      : width(scalar.width), isUnsigned(setup.flag(flag)),
        zero(read(integerOf(setup.single(zeroOperand), width))) {
    setup.errorIf(scalar.type.isUnsignedInteger() && !isUnsigned,
                  "an unsigned type lacks its unsigned flag");
    setup.errorIf(zero != 0 && width != 8 && (width != 16 || zero != 32768),
                  "the zero point is not one that its type may have");
  }

  int64_t read(const Element &element) const {
    return isUnsigned ? int64_t(element.word) : signedOf(element, width);
  }
  int64_t clamp(int64_t value) const { return saturate(value, width, isUnsigned); }

  unsigned width;
  bool isUnsigned;
  int64_t zero;
};

struct Rescale {
  explicit Rescale(Setup &setup)
      : input(setup, setup.scalar(0), "input_unsigned", 3),
        output(setup, setup.resultScalar(), "output_unsigned", 4), multipliers(setup.integers(1)),
        shifts(setup.integers(2)), is32(setup.flag("scale32")),
        roundsTwice(setup.signature.mode == "DOUBLE_ROUND"),
        isInexact(setup.signature.mode == "INEXACT_ROUND" && !setup.environment.oneExecution) {
    ArrayRef<int64_t> shape = setup.shape(0);
    bool isPerChannel = setup.flag("per_channel");
    setup.errorIf(isPerChannel && shape.empty(), "a tensor of rank 0 has no channels");
    size_t channels = isPerChannel && !shape.empty() ? shape.back() : 1;
    setup.errorIf(multipliers.size() != channels || shifts.size() != channels,
                  "there is not one multiplier and one shift per channel");
    setup.errorIf(is32 != (setup.signature.weight == Kind::I32),
                  "the multiplier's type does not go with scale32");
    setup.errorIf(input.isUnsigned && output.isUnsigned, "both sides are unsigned");
    setup.errorIf((input.isUnsigned || output.isUnsigned) &&
                      std::max(input.width, output.width) > 16,
                  "one side is unsigned and one is wider than 16 bits");
    setup.yield(shape);
  }

  /// The result before it is clamped.
  Checked scale(int64_t value, size_t channel) const {
    value -= input.zero;
    Checked scaled = is32 ? scale32(value, multipliers[channel], shifts[channel], roundsTwice)
                          : scale16(value, multipliers[channel], shifts[channel]);
    return scaled ? fitting(*scaled + output.zero, 32) : scaled;
  }

  Element inexactly(int64_t value, size_t channel) const {
    double x = std::ldexp(double(value - input.zero) * double(multipliers[channel]),
                          -int(shifts[channel]));
    double centre = x + double(output.zero);
    double error = 0.5 + (3 * std::abs(x) + std::abs(centre)) * 0x1p-24;
    return integerBetween(output.clamp(int64_t(std::ceil(centre - error))),
                          output.clamp(int64_t(std::floor(centre + error))), output.width);
  }

  void operator()(const Call &call) const {
    for (size_t i = 0, channel = 0; i < call.count; ++i) {
      const Element &element = call.in[0][i];
      // The scale is monotonic, so an unknown value is safe if both ends of its type are.
      int64_t value = element.isPoison() ? input.clamp(INT64_MIN) : input.read(element);
      Checked result = scale(value, channel);
      if (!result || (element.isPoison() && !scale(input.clamp(INT64_MAX), channel)))
        return call.machine.undefined("a value, a multiplier or a shift is out of range");
      call.out[0][i] = element.isPoison() ? Element::poison()
                       : isInexact        ? inexactly(value, channel)
                                          : integerOf(output.clamp(*result), output.width);
      if (++channel == shifts.size())
        channel = 0;
    }
  }

  Side input;
  Side output;
  Dims multipliers;
  Dims shifts;
  bool is32;
  bool roundsTwice;
  bool isInexact;
};

Kernel lookUp(Setup &setup) {
  Dims table = setup.integers(1);
  bool isNarrow = setup.signature.input == Kind::I8;
  setup.require(table.size() == (isNarrow ? 256 : 513), "the table has the wrong length");
  if (isNarrow)
    return mapElements(setup, [table = std::move(table)](Machine &, const Element &element) {
      return element.isPoison() ? Element::poison()
                                : integerOf(table[signedOf(element, 8) + 128], 8);
    });
  auto isSteep = [](int64_t from, int64_t to) { return !fitting(to - from, 16); };
  bool hasSteepPart = std::ranges::adjacent_find(table, isSteep) != table.end();
  return mapElements(setup, [=](Machine &machine, const Element &element) {
    int64_t position = signedOf(element, 16) + 32768;
    int64_t base = table[position >> 7];
    int64_t next = table[(position >> 7) + 1];
    if (element.isPoison() ? hasSteepPart : isSteep(base, next))
      machine.undefined("a slope of the table does not fit 16 bits");
    return element.isPoison() ? Element::poison()
                              : integerOf(128 * base + (next - base) * (position & 127), 32);
  });
}

/// In a source program, the specification's scaling with all that it requires. Lowerings also use
/// it for MUL, with negative multipliers and any shift, so in lowered code it is only the formula.
void applyScale(Decoder &decoder) {
  std::array<unsigned, 3> widths{};
  for (unsigned i = 0; i < 3; ++i)
    widths[i] = decoder.operandScalar(i).width;
  unsigned resultWidth = decoder.resultScalar().width;
  if (std::max({widths[0], widths[1], resultWidth}) > 64)
    return decoder.unsupported("an integer of more than 64 bits");
  decoder.map([=, roundsTwice = modeOf(decoder.op, "rounding_mode") == "DOUBLE_ROUND",
               isLowered = decoder.environment.oneExecution](Machine &machine, Lane lane) {
    int64_t value = signedOf(*lane.in(0), widths[0]);
    int64_t multiplier = signedOf(*lane.in(1), widths[1]);
    int64_t shift = signedOf(*lane.in(2), widths[2]);
    Checked result;
    if (lane.in(0)->isPoison() || lane.in(1)->isPoison() || lane.in(2)->isPoison())
      result = std::nullopt;
    else if (isLowered && shift >= 0 && shift <= 63)
      result = int64_t(multiplyAndRound(value, multiplier, shift, roundsTwice));
    else if (widths[1] > 16 || roundsTwice)
      result = scale32(value, multiplier, shift, roundsTwice);
    else
      result = scale16(value, multiplier, shift);
    if (!result && !isLowered)
      machine.undefined("a value, a multiplier or a shift is out of range");
    *lane.out() = result ? integerOf(*result, resultWidth) : Element::poison();
  });
}

} // namespace

void defineConversions(OpTable &table) {
  defineOperators(table, {
                             {"cast", castElements},
                             {"rescale", [](Setup &setup) { return Rescale(setup); }},
                             {"table", lookUp},
                         });
  table.define("tosa.", nullptr, {{"apply_scale", applyScale}});
}

} // namespace lockstep::tosaops
