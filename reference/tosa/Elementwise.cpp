// TOSA's elementwise operators, activations and comparisons.
#include "reference/tosa/Scaling.h"
#include "reference/tosa/Setup.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

/// Yields the broadcast shape of the first `arity` operands, and gives them to `kernel` in it.
Kernel broadcasting(Setup &setup, unsigned arity, Kernel kernel) {
  Dims shape(setup.shape(0));
  for (unsigned i = 1; i < arity; ++i) {
    setup.errorIf(setup.shape(i).size() != shape.size(), "the operands' ranks differ");
    for (auto [size, other] : llvm::zip(shape, setup.shape(i))) {
      setup.errorIf(size != other && size != 1 && other != 1, "the shapes do not broadcast");
      size = std::max(size, other);
    }
  }
  setup.yield(shape);
  std::vector<std::pair<unsigned, Strided>> repeated;
  for (unsigned i = 0; i < arity && !setup.hasFailed(); ++i)
    if (setup.shape(i) != ArrayRef(shape))
      repeated.emplace_back(i, Strided::dense(setup.shape(i)).broadcast(shape));
  if (repeated.empty())
    return kernel;
  return [repeated = std::move(repeated), kernel = std::move(kernel)](const Call &call) {
    SmallVector<const Element *, 3> in(call.in);
    SmallVector<Element, 128> copies(repeated.size() * call.count);
    Element *next = copies.data();
    for (const auto &[index, layout] : repeated) {
      pack(in[index], layout, next);
      in[index] = next;
      next += call.count;
    }
    kernel({call.machine, in, call.out, call.count});
  };
}

/// Which operands, as bits, can fail a `REQUIRE`.
enum Risk : unsigned { Safe = 0, First = 1, Second = 2, Both = 3 };

/// Maps `function(a, b)` over signed integers; a unary one gets its operand twice. An unknown
/// operand is tried as the least value, which fails wherever the other operand alone makes it fail.
template <typename Function>
Kernel mapIntegers(Setup &setup, unsigned arity, Risk risk, const char *why, Function function) {
  return broadcasting(
      setup, arity,
      [=, width = setup.scalar(0).width,
       resultWidth = setup.resultScalar().width](const Call &call) {
        for (size_t i = 0; i < call.count; ++i) {
          const Element &a = call.in[0][i];
          const Element &b = call.in[arity - 1][i];
          unsigned unknown = (a.isPoison() ? First : Safe) | (b.isPoison() ? Second : Safe);
          Checked value = function(a.isPoison() ? llvm::minIntN(width) : signedOf(a, width),
                                   signedOf(b, width));
          if (!value || (unknown & risk))
            return call.machine.undefined(unknown & risk ? "an unknown operand may be illegal"
                                                         : why);
          call.out[0][i] = unknown ? Element::poison() : integerOf(*value, resultWidth);
        }
      });
}

/// For an operator that is defined for all integers.
template <typename Function>
Prepare total(unsigned arity, Function function) {
  return [=](Setup &setup) { return mapIntegers(setup, arity, Safe, "", function); };
}

using FloatFunction = std::function<FloatSet(const Accuracy &, const FloatSet &, const FloatSet &)>;

/// Maps `function` over admitted floats; a unary one gets its operand twice.
Kernel mapFloats(Setup &setup, unsigned arity, FloatFunction function) {
  return broadcasting(setup, arity,
                      [arity, function = std::move(function),
                       accuracy = setup.accuracy(setup.scalar(0))](const Call &call) {
                        for (size_t i = 0; i < call.count; ++i) {
                          FloatSet a = accuracy.admit(call.in[0][i]);
                          FloatSet b = arity == 1 ? a : accuracy.admit(call.in[1][i]);
                          call.out[0][i] = function(accuracy, a, b).store();
                        }
                      });
}

FloatSet negated(const FloatSet &a) { return {-a.hi, -a.lo, a.nan, a.any}; }

Prepare sum(int64_t sign) {
  return [sign](Setup &setup) {
    if (setup.hasFloats())
      return mapFloats(setup, 2, [sign](const Accuracy &accuracy, auto &a, auto &b) {
        return accuracy.add(a, sign > 0 ? b : negated(b));
      });
    return mapIntegers(setup, 2, Both, "a sum overflows",
                       [sign](int64_t a, int64_t b) { return fitting(a + sign * b, 32); });
  };
}

Kernel multiply(Setup &setup) {
  int64_t shift = setup.single(2);
  setup.require(shift == 0 || (setup.signature.input == Kind::I32 && shift > 0 && shift <= 63),
                "the shift of a product is out of range");
  if (setup.hasFloats())
    return mapFloats(setup, 2, &Accuracy::multiply);
  return mapIntegers(setup, 2, shift > 0 && shift < 32 ? Both : Safe, "a shifted product overflows",
                     [shift](int64_t a, int64_t b) {
                       return shift ? fitting(multiplyAndRound(a, b, shift), 32) : a * b;
                     });
}

Kernel divide(Setup &setup) {
  return mapIntegers(setup, 2, Second, "a division by zero, or one that overflows",
                     [](int64_t a, int64_t b) { return b ? fitting(a / b, 32) : std::nullopt; });
}

enum class Shift { Left, Logical, Arithmetic };

Prepare shift(Shift kind) {
  return [kind](Setup &setup) {
    bool rounds = kind == Shift::Arithmetic && setup.flag("round");
    return mapIntegers(setup, 2, Second, "a shift count is out of range",
                       [=, width = setup.scalar(0).width](int64_t a, int64_t by) -> Checked {
                         if (by < 0 || by >= width)
                           return std::nullopt;
                         if (kind == Shift::Arithmetic)
                           return rounds ? multiplyAndRound(a, 1, by) : a >> by;
                         return kind == Shift::Left ? a << by : integerOf(a, width).word >> by;
                       });
  };
}

Prepare extreme(bool isMax) {
  return [isMax](Setup &setup) {
    if (setup.hasFloats())
      return mapFloats(
          setup, 2,
          [isMax, ignores = setup.ignoresNaN()](const Accuracy &accuracy, auto &a, auto &b) {
            return accuracy.extreme(a, b, isMax, ignores);
          });
    return mapIntegers(setup, 2, Safe, "",
                       [isMax](int64_t a, int64_t b) { return (a > b) == isMax ? a : b; });
  };
}

Kernel clamp(Setup &setup) {
  Attribute low = *setup.op->getInherentAttr("min_val");
  Attribute high = *setup.op->getInherentAttr("max_val");
  if (setup.hasFloats()) {
    double least = cast<FloatAttr>(low).getValueAsDouble();
    double most = cast<FloatAttr>(high).getValueAsDouble();
    setup.errorIf(!(least <= most), "the bounds are crossed or NaN");
    Accuracy own = setup.accuracy(setup.scalar(0));
    return mapFloats(
        setup, 1,
        [ignores = setup.ignoresNaN(), floor = own.admit(FloatSet::of(least)),
         ceiling = own.admit(FloatSet::of(most))](const Accuracy &accuracy, auto &a, auto &) {
          return accuracy.extreme(accuracy.extreme(a, floor, /*isMax=*/true, ignores), ceiling,
                                  /*isMax=*/false, ignores);
        });
  }
  int64_t least = cast<IntegerAttr>(low).getValue().getSExtValue();
  int64_t most = cast<IntegerAttr>(high).getValue().getSExtValue();
  setup.errorIf(least > most, "the bounds are crossed or NaN");
  return mapIntegers(setup, 1, Safe, "",
                     [=](int64_t a, int64_t) { return std::clamp(a, least, most); });
}

Kernel absolute(Setup &setup) {
  if (setup.hasFloats())
    return mapFloats(setup, 1, [](const Accuracy &accuracy, auto &a, auto &) {
      return accuracy.math.exact(a, ::fabs);
    });
  return mapIntegers(setup, 1, First, "an absolute value overflows",
                     [](int64_t a, int64_t) { return fitting(std::abs(a), 32); });
}

Kernel negate(Setup &setup) {
  int64_t inputZero = setup.zeroPoint(1);
  int64_t outputZero = setup.zeroPoint(2);
  if (setup.hasFloats())
    return mapFloats(setup, 1, [](const Accuracy &, auto &a, auto &) { return negated(a); });
  return mapIntegers(setup, 1, Safe, "a negation overflows",
                     [=, width = setup.scalar(0).width](int64_t a, int64_t) {
                       Checked value = fitting(inputZero - a + outputZero, 32);
                       return value ? saturate(*value, width) : value;
                     });
}

Prepare curve(Curve which) {
  return [which](Setup &setup) {
    return mapFloats(setup, 1, [which](const Accuracy &accuracy, auto &a, auto &) {
      return accuracy.evaluate(which, a);
    });
  };
}

Prepare toWhole(double (*function)(double)) {
  return [function](Setup &setup) {
    return mapFloats(setup, 1, [function](const Accuracy &accuracy, auto &a, auto &) {
      return accuracy.toWhole(a, function);
    });
  };
}

Kernel power(Setup &setup) {
  return broadcasting(setup, 2, [accuracy = setup.accuracy(setup.scalar(0))](const Call &call) {
    for (size_t i = 0; i < call.count; ++i) {
      std::optional<FloatSet> result =
          accuracy.power(accuracy.admit(call.in[0][i]), accuracy.admit(call.in[1][i]));
      if (!result)
        return call.machine.undefined("the operands of a power are outside its domain");
      call.out[0][i] = result->store();
    }
  });
}

/// True where one of `relations` holds.
Prepare compare(unsigned relations) {
  return [relations](Setup &setup) {
    if (!setup.hasFloats())
      return mapIntegers(setup, 2, Safe, "", [relations](int64_t a, int64_t b) -> int64_t {
        return (relations & (a == b ? Equal : a > b ? Greater : Less)) != 0;
      });
    return broadcasting(
        setup, 2, [relations, accuracy = setup.accuracy(setup.scalar(0))](const Call &call) {
          for (size_t i = 0; i < call.count; ++i) {
            unsigned possible = accuracy.math.relations(accuracy.admit(call.in[0][i]),
                                                        accuracy.admit(call.in[1][i]));
            call.out[0][i] =
                integerBetween(!(possible & ~relations), (possible & relations) != 0, 1);
          }
        });
  };
}

/// Where the condition is unknown, the result is either side.
Kernel select(Setup &setup) {
  std::optional<Accuracy> accuracy;
  if (setup.hasFloats())
    accuracy.emplace(setup.accuracy(setup.scalar(1)));
  return broadcasting(setup, 3, [accuracy](const Call &call) {
    for (size_t i = 0; i < call.count; ++i) {
      const Element &condition = call.in[0][i];
      Element &result = call.out[0][i];
      if (!condition.isPoison()) {
        const Element &chosen = call.in[condition.word ? 1 : 2][i];
        result = accuracy ? accuracy->pass(chosen) : chosen;
      } else if (accuracy && (condition.state & Element::Ranged)) {
        FloatSet either = accuracy->admit(call.in[1][i]);
        either.include(accuracy->admit(call.in[2][i]));
        result = either.store();
      } else {
        result = Element::poison();
      }
    }
  });
}

Kernel identity(Setup &setup) {
  setup.yield(setup.shape(0));
  if (!setup.hasFloats())
    return [](const Call &call) { std::copy_n(call.in[0], call.count, call.out[0]); };
  return [accuracy = setup.accuracy(setup.scalar(0))](const Call &call) {
    for (size_t i = 0; i < call.count; ++i)
      call.out[0][i] = accuracy.pass(call.in[0][i]);
  };
}

} // namespace

void defineElementwise(OpTable &table) {
  Prepare both = total(2, std::bit_and<int64_t>());
  Prepare either = total(2, std::bit_or<int64_t>());
  Prepare differing = total(2, std::bit_xor<int64_t>());
  Prepare inverse = total(1, [](int64_t a, int64_t) { return ~a; });
  Prepare leadingZeros =
      total(1, [](int64_t a, int64_t) -> int64_t { return std::countl_zero(uint32_t(a)); });
  defineOperators(table, {
                             {"clamp", clamp},
                             {"erf", curve(Curve::Erf)},
                             {"sigmoid", curve(Curve::Sigmoid)},
                             {"tanh", curve(Curve::Tanh)},

                             {"add", sum(1)},
                             {"sub", sum(-1)},
                             {"mul", multiply},
                             {"intdiv", divide},
                             {"pow", power},
                             {"maximum", extreme(/*isMax=*/true)},
                             {"minimum", extreme(/*isMax=*/false)},
                             {"arithmetic_right_shift", shift(Shift::Arithmetic)},
                             {"logical_left_shift", shift(Shift::Left)},
                             {"logical_right_shift", shift(Shift::Logical)},
                             {"bitwise_and", both},
                             {"bitwise_or", either},
                             {"bitwise_xor", differing},
                             {"bitwise_not", inverse},
                             {"logical_and", both},
                             {"logical_or", either},
                             {"logical_xor", differing},
                             {"logical_not", inverse},

                             {"abs", absolute},
                             {"negate", negate},
                             {"clz", leadingZeros},
                             {"ceil", toWhole(::ceil)},
                             {"floor", toWhole(::floor)},
                             {"cos", curve(Curve::Cos)},
                             {"exp", curve(Curve::Exp)},
                             {"log", curve(Curve::Log)},
                             {"reciprocal", curve(Curve::Reciprocal)},
                             {"rsqrt", curve(Curve::Rsqrt)},
                             {"sin", curve(Curve::Sin)},

                             {"select", select},
                             {"identity", identity},
                             {"equal", compare(Equal)},
                             {"greater", compare(Greater)},
                             {"greater_equal", compare(Greater | Equal)},
                         });
}

} // namespace lockstep::tosaops
