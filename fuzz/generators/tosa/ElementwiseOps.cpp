// Recipes for the elementwise operators, activations and comparisons.
#include "fuzz/generators/tosa/Site.h"

#include "reference/Values.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

constexpr double leastInteger = INT32_MIN;
constexpr double greatestInteger = INT32_MAX;

/// The shape that two shapes broadcast to, if they do.
std::optional<Shape> broadcast(Shape shape, ArrayRef<Size> other) {
  if (shape.size() != other.size())
    return std::nullopt;
  for (auto [a, b] : llvm::zip(shape, other)) {
    if (a != b && a.value != 1 && b.value != 1)
      return std::nullopt;
    auto settles = [](Size size) { return !size.isDynamic && size.value > 1; };
    a = {std::max(a.value, b.value), (a.isDynamic || b.isDynamic) && !settles(a) && !settles(b)};
  }
  return shape;
}

/// The operands of an op that broadcasts, and the shape of its result.
class Broadcast {
public:
  explicit Broadcast(Site &site) : site(site), shape(site.input.shape) {}

  /// Another operand. In a region it leaves the shape as it is, since that is carried out.
  Tensor partner(Kind kind, Bounds domain = {}) {
    Choices &choices = site.choices;
    bool mayGrow = !site.graph.function.isNested();
    std::optional<Tensor> other = site.graph.find([&](const Tensor &each) {
      std::optional<Shape> both = broadcast(shape, each.shape);
      return each.kind() == kind && each.isWithin(domain) && both && (mayGrow || both == shape);
    });
    if (!other || !choices.percent(other->value == site.input.value ? 12 : 70)) {
      Shape own = shape;
      unsigned share = choices.pick({0, 0, 40, 40, 100});
      for (Size &size : own)
        if (choices.percent(share))
          size.value = size.value == 1 && mayGrow && countOf(own) < 12 ? choices.between(1, 3) : 1;
      other = site.graph.fresh(kind, own, domain, site.input.value);
    }
    if (mayGrow)
      shape = *broadcast(shape, other->shape);
    return *other;
  }

  /// Adds the op on the input and `other`, in either order.
  void finishEitherWay(const Tensor &other, Bounds bounds = {}, ArrayRef<Tensor> rest = {}) {
    SmallVector<Tensor, 3> operands = {site.input, other};
    if (site.choices.percent(40))
      std::swap(operands[0], operands[1]);
    llvm::append_range(operands, rest);
    site.finish(operands, shape, bounds);
  }

  Site &site;
  Shape shape;
};

bool hasFloats(const Site &site) { return isFloat(site.signature.input); }

/// Either operand may have any value.
void anyPair(Site &site) {
  Broadcast both(site);
  both.finishEitherWay(both.partner(site.signature.input));
}

void extreme(Site &site) {
  Broadcast both(site);
  Tensor other = both.partner(site.signature.input);
  both.finishEitherWay(other, site.input.bounds | other.bounds);
}

/// Leaves room for a second term, with which a sum may still reach either end of the type.
Bounds term(const Signature &signature, Choices &choices) {
  if (isFloat(signature.input))
    return {};
  Bounds half = Bounds::around(0x1p30);
  return choices.pick({half, half, half, {0, greatestInteger}, {leastInteger, -1}});
}

Bounds negated(Bounds a) { return {-a.hi, -a.lo}; }

void sum(Site &site) {
  Broadcast both(site);
  Bounds a = site.input.bounds;
  bool subtracts = site.definition.name == "sub";
  auto asTerm = [&](Bounds bounds) { return subtracts ? negated(bounds) : bounds; };
  Bounds room = hasFloats(site) ? Bounds() : Bounds{leastInteger - a.lo, greatestInteger - a.hi};
  Tensor other = both.partner(site.signature.input, asTerm(room));
  Bounds total = {a.lo + asTerm(other.bounds).lo, a.hi + asTerm(other.bounds).hi};
  site.isLoose = hasFloats(site);
  if (subtracts)
    site.finish({site.input, other}, both.shape, total);
  else
    both.finishEitherWay(other, total);
}

void multiply(Site &site) {
  Choices &choices = site.choices;
  Broadcast both(site);
  double magnitude = std::max(site.input.bounds.magnitude(), 1.0);
  Bounds shifts = Bounds::exactly(0);
  Bounds domain;
  // Only a shifted product can overflow.
  if (site.signature.input == Kind::I32 && !site.input.isLoose && choices.percent(60)) {
    shifts.lo = double(choices.percent(50) ? choices.pick({1, 2, 15, 30, 31, 32, 33, 62, 63})
                                           : choices.between(1, 40));
    shifts.hi = std::min(shifts.lo + choices.pick({0, 0, 3, 63}), 63.0);
    domain = Bounds::around(std::floor(std::ldexp(greatestInteger, int(shifts.lo)) / magnitude));
  }
  site.isLoose = hasFloats(site);
  Tensor other = both.partner(site.signature.input, domain);
  double product = std::ldexp(magnitude * other.bounds.magnitude(), -int(shifts.lo));
  both.finishEitherWay(other, Bounds::around(std::ceil(product)),
                       site.graph.parameter(Kind::I8, shifts));
}

void divide(Site &site) {
  Broadcast both(site);
  bool mayBeLeast = site.input.isLoose || site.input.bounds.lo == leastInteger;
  Bounds divisors = site.choices.percent(50) ? Bounds{1, greatestInteger}
                                             : Bounds{leastInteger, mayBeLeast ? -2.0 : -1.0};
  Tensor divisor = both.partner(Kind::I32, divisors);
  site.finish({site.input, divisor}, both.shape, Bounds::around(site.input.bounds.magnitude()));
}

void shift(Site &site) {
  Broadcast both(site);
  Kind kind = site.signature.input;
  Tensor counts = both.partner(kind, {0, widthOf(kind) - 1.0});
  bool shrinks = site.definition.name == "arithmetic_right_shift";
  site.finish({site.input, counts}, both.shape,
              shrinks ? site.input.bounds | Bounds::exactly(0) : Bounds());
}

Bounds base(const Signature &, Choices &choices) {
  return choices.pick<Bounds>({{0, 64}, {0, 64}, {0x1p-4, 16}, {0x1p-13, 0x1p13}, {0.5, 2}});
}

void power(Site &site) {
  Broadcast both(site);
  Bounds bases = site.input.bounds;
  double reach = bases.lo >= 0.5 && bases.hi <= 2 ? 15 : bases.hi <= 16 ? 3 : 1;
  // A loose base may come close enough to zero to be taken for it.
  bool mayBeZero = bases.lo < 0x1p-13;
  Tensor exponents =
      both.partner(site.signature.input, mayBeZero ? Bounds{0.125, 2.5} : Bounds::around(reach));
  double most =
      std::pow(std::max(bases.hi, mayBeZero ? 1 : 1 / bases.lo), exponents.bounds.magnitude());
  site.isLoose = true;
  site.finish({site.input, exponents}, both.shape, Bounds::around(2 * most));
}

void select(Site &site) {
  Broadcast all(site);
  Tensor condition = all.partner(Kind::Bool);
  Tensor other = all.partner(site.signature.input);
  Tensor first = site.input;
  if (site.choices.percent(50))
    std::swap(first, other);
  site.finish({condition, first, other}, all.shape, first.bounds | other.bounds);
}

/// The least or the greatest value of `type`.
Attribute extremeOf(Type type, Choices &choices) {
  bool isLeast = choices.percent(50);
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, choices.percent(75)
                                    ? APFloat::getInf(real.getFloatSemantics(), isLeast)
                                    : APFloat::getLargest(real.getFloatSemantics(), isLeast));
  unsigned width = type.getIntOrFloatBitWidth();
  return IntegerAttr::get(type, isLeast ? llvm::minIntN(width) : llvm::maxIntN(width));
}

void clamp(Site &site) {
  Kind kind = site.signature.input;
  Type type = tosaops::typeOf(kind, site.graph.context);
  Layout layout(64);
  EdgeValues values(site.choices);
  std::array<Attribute, 2> ends;
  std::array<double, 2> numbers{};
  for (auto [end, number] : llvm::zip(ends, numbers))
    do {
      Element element;
      values.fill(layout.runsOf(type), values.anyStyle(), std::nullopt, &element);
      end = site.choices.percent(25) ? extremeOf(type, site.choices)
                                     : toAttribute(element, type, layout);
      number = isFloat(kind) ? cast<FloatAttr>(end).getValueAsDouble()
                             : double(cast<IntegerAttr>(end).getInt());
    } while (std::isnan(number));
  bool isCrossed = numbers[0] > numbers[1];
  site.set("min_val", ends[isCrossed]);
  site.set("max_val", ends[!isCrossed]);
  site.finish(site.input, site.input.shape,
              site.input.bounds.isFinite() ? Bounds{numbers[isCrossed], numbers[!isCrossed]}
                                           : Bounds());
}

Bounds negatable(const Signature &signature, Choices &) {
  return signature.input == Kind::I32 ? Bounds::around(greatestInteger) : Bounds();
}

void negate(Site &site) {
  Kind kind = site.signature.input;
  site.finish({site.input, site.graph.zeroPoint(kind), site.graph.zeroPoint(kind)},
              site.input.shape, kind == Kind::I8 ? Bounds() : negated(site.input.bounds));
}

/// An op of one operand, which `image` takes from finite bounds to those of its results.
template <Bounds (*image)(Bounds), bool isLoose = false>
void unary(Site &site) {
  site.isLoose = isLoose;
  site.finish(site.input, site.input.shape,
              site.input.bounds.isFinite() ? image(site.input.bounds) : Bounds());
}

Bounds same(Bounds a) { return a; }
Bounds inverted(Bounds a) { return {-a.hi - 1, -a.lo - 1}; }
Bounds magnitudes(Bounds a) { return {std::max(a.lo, 0.0), a.magnitude()}; }
Bounds whole(Bounds a) { return {std::floor(a.lo), std::ceil(a.hi)}; }
Bounds bitCounts(Bounds) { return {0, 32}; }
Bounds wave(Bounds a) { return a.magnitude() <= 64 ? Bounds::around(16) : Bounds(); }
Bounds powers(Bounds a) { return a.hi <= 8 ? Bounds::around(2 * std::exp(a.hi)) : Bounds(); }
Bounds logarithms(Bounds a) { return a.lo >= 0x1p-13 ? Bounds::around(100) : Bounds(); }
Bounds reciprocals(Bounds a) { return a.lo >= 0x1p-13 ? Bounds{0, 2 + 2 / a.lo} : Bounds(); }

/// These ops take every value, but their bounds say little about large ones.
Bounds mostlySmall(const Signature &, Choices &choices) {
  return choices.percent(55) ? Bounds::around(choices.pick({8, 64})) : Bounds();
}

Bounds oftenPositive(const Signature &, Choices &choices) {
  return choices.percent(40) ? Bounds{choices.pick({0x1p-13, 0.125}), 0x1p15} : Bounds();
}

Bounds known(const Signature &signature, Choices &) { return Bounds::of(signature.input); }

/// An i16 table's neighbouring entries must differ by what fits i16.
void table(Site &site) {
  Tensor entries =
      site.signature.input == Kind::I8
          ? site.graph.parameter(Kind::I8, {}, 256)
          : site.graph.parameter(
                Kind::I16, site.choices.pick<Bounds>({{-16384, 16383}, {0, 32767}, {-32768, -1}}),
                513);
  site.finish({site.input, entries}, site.input.shape, Bounds::around(0x1p22));
}

} // namespace

ArrayRef<Recipe> elementwiseRecipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {"clamp", clamp},
      {"erf", unary<wave, true>, mostlySmall},
      {"sigmoid", unary<wave, true>, mostlySmall},
      {"tanh", unary<wave, true>, mostlySmall},

      {"add", sum, term},
      {"sub", sum, term},
      {"mul", multiply},
      {"intdiv", divide},
      {"pow", power, base},
      {"maximum", extreme},
      {"minimum", extreme},
      {"arithmetic_right_shift", shift},
      {"logical_left_shift", shift},
      {"logical_right_shift", shift},
      {"bitwise_and", anyPair},
      {"bitwise_or", anyPair},
      {"bitwise_xor", anyPair},
      {"logical_and", anyPair},
      {"logical_or", anyPair},
      {"logical_xor", anyPair},
      {"table", table, known},

      {"abs", unary<magnitudes>, negatable},
      {"negate", negate, negatable},
      {"bitwise_not", unary<inverted>},
      {"logical_not", unary<inverted>},
      {"clz", unary<bitCounts>},
      {"ceil", unary<whole>},
      {"floor", unary<whole>},
      {"cos", unary<wave, true>, mostlySmall},
      {"sin", unary<wave, true>, mostlySmall},
      {"exp", unary<powers, true>, mostlySmall},
      {"log", unary<logarithms, true>, oftenPositive},
      {"reciprocal", unary<reciprocals, true>, oftenPositive},
      {"rsqrt", unary<reciprocals, true>, oftenPositive},
      {"identity", unary<same>},

      {"select", select},
      {"equal", anyPair},
      {"greater", anyPair},
      {"greater_equal", anyPair},
  });
  return recipes;
}

} // namespace lockstep::tosagen
