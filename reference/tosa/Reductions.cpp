// TOSA's reductions, ARGMAX and pooling, which each fold a list of elements into one.
#include "reference/tosa/Scaling.h"
#include "reference/tosa/Windows.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

using Fold = std::function<Element(Machine &, ArrayRef<Element>)>;
using MakeFold = std::function<Fold(Setup &)>;

Prepare alongAxis(MakeFold makeFold, bool keepsAxis = true) {
  return [makeFold = std::move(makeFold), keepsAxis](Setup &setup) -> Kernel {
    size_t axis = setup.axis();
    Dims shape(setup.shape(0));
    size_t length = std::exchange(shape[axis], 1);
    size_t inner = countOf(ArrayRef(shape).drop_front(axis));
    if (!keepsAxis)
      shape.erase(shape.begin() + axis);
    setup.yield(shape);
    return [length, inner, fold = makeFold(setup)](const Call &call) {
      SmallVector<Element, 16> line(length);
      for (size_t at = 0; at < call.count; ++at) {
        const Element *first = call.in[0] + at / inner * inner * length + at % inner;
        for (size_t i = 0; i < length; ++i)
          line[i] = first[i * inner];
        call.out[0][at] = fold(call.machine, line);
      }
    };
  };
}

/// Folds the taps that lie inside the input.
Prepare overWindows(MakeFold makeFold) {
  return [makeFold = std::move(makeFold)](Setup &setup) -> Kernel {
    Windows windows(setup, Windows::Pooling, setup.list("kernel"));
    int64_t channels = setup.shape(0).back();
    setup.yield(windows.resultShape(channels));
    return [windows, channels, fold = makeFold(setup)](const Call &call) {
      SmallVector<Element, 16> window;
      Element *out = call.out[0];
      windows.forEach(call.machine, [&](int64_t, ArrayRef<int64_t> taps) {
        for (int64_t channel = 0; channel < channels; ++channel) {
          window.clear();
          for (int64_t tap : taps)
            if (tap != Windows::padding)
              window.push_back(call.in[0][tap * channels + channel]);
          *out++ = fold(call.machine, window);
        }
      });
    };
  };
}

bool hasUnknown(ArrayRef<Element> elements) {
  return llvm::any_of(elements, std::mem_fn(&Element::isPoison));
}

/// The first of the greatest, or of the least, integers.
const Element *findExtreme(ArrayRef<Element> elements, unsigned width, bool isMax) {
  return llvm::max_element(elements, [=](const Element &a, const Element &b) {
    return isMax ? signedOf(a, width) < signedOf(b, width)
                 : signedOf(a, width) > signedOf(b, width);
  });
}

/// Read as signed, true is less than false.
MakeFold extreme(bool isMax) {
  return [isMax](Setup &setup) -> Fold {
    Scalar scalar = setup.scalar(0);
    if (!scalar.format)
      return [isMax, width = scalar.width](Machine &, ArrayRef<Element> elements) {
        return hasUnknown(elements) ? Element::poison() : *findExtreme(elements, width, isMax);
      };
    return [isMax, accuracy = setup.accuracy(scalar),
            ignores = setup.ignoresNaN()](Machine &, ArrayRef<Element> elements) {
      FloatSet best = accuracy.admit(elements.front());
      for (const Element &element : elements.drop_front(elements.size() > 1))
        best = accuracy.extreme(best, accuracy.admit(element), isMax, ignores);
      return best.store();
    };
  };
}

/// The index is known if every choice of members gives the same one.
Element firstMaximum(const Accuracy &accuracy, ArrayRef<Element> elements, bool ignoresNaN) {
  FloatSet best = accuracy.admit(elements.front());
  int64_t earliest = 0;
  int64_t latest = 0;
  for (size_t i = 1; i < elements.size(); ++i) {
    FloatSet x = accuracy.admit(elements[i]);
    if (x.any || best.any)
      return Element::poison();
    // A NaN ranks above every number, or below if it is ignored. Two NaNs tie.
    bool nanMeetsNumber = x.nan && best.hasNumbers();
    bool numberMeetsNaN = best.nan && x.hasNumbers();
    unsigned relations = accuracy.math.relations(x, best);
    bool mayWin = (relations & Greater) || (ignoresNaN ? numberMeetsNaN : nanMeetsNumber);
    bool mayLose = (relations & (Less | Equal)) || (x.nan && best.nan) ||
                   (ignoresNaN ? nanMeetsNumber : numberMeetsNaN);
    if (mayWin)
      latest = int64_t(i);
    if (!mayLose)
      earliest = int64_t(i);
    best = accuracy.extreme(best, x, /*isMax=*/true, ignoresNaN);
  }
  return integerBetween(earliest, latest, 32);
}

Fold argumentOfMaximum(Setup &setup) {
  Scalar scalar = setup.scalar(0);
  if (scalar.format)
    return [accuracy = setup.accuracy(scalar),
            ignores = setup.ignoresNaN()](Machine &, ArrayRef<Element> elements) {
      return firstMaximum(accuracy, elements, ignores);
    };
  return [width = scalar.width](Machine &, ArrayRef<Element> elements) {
    return hasUnknown(elements)
               ? Element::poison()
               : integerOf(findExtreme(elements, width, /*isMax=*/true) - elements.begin(), 32);
  };
}

Fold product(Setup &setup) {
  return [accuracy = setup.accuracy(setup.scalar(0))](Machine &, ArrayRef<Element> elements) {
    SmallVector<FloatSet, 16> factors;
    for (const Element &element : elements)
      factors.push_back(accuracy.admit(element));
    return accuracy.product(factors).store();
  };
}

/// The i32 sum of the elements less `zero`; or nothing, if it is unknown or the run has stopped.
Checked sumIntegers(Machine &machine, ArrayRef<Element> elements, unsigned width, int64_t zero) {
  CheckedSum sum(32);
  for (const Element &element : elements)
    sum.add(Doubtful::of(element, width, zero));
  if (sum.mayOverflow)
    machine.undefined("a sum overflows");
  return sum.isKnown() && !sum.mayOverflow ? Checked(sum.total) : std::nullopt;
}

DotProduct sumFloats(const Accuracy &accuracy, ArrayRef<Element> elements, double weight) {
  DotProduct sum;
  for (const Element &element : elements)
    sum.add({accuracy.admit(element), accuracy.format.leastNormal}, Factor::exactly(weight));
  return sum;
}

Fold sum(Setup &setup) {
  if (!setup.hasFloats())
    return [](Machine &machine, ArrayRef<Element> elements) {
      Checked total = sumIntegers(machine, elements, 32, 0);
      return total ? integerOf(*total, 32) : Element::poison();
    };
  return [accuracy = setup.accuracy(setup.scalar(0)),
          &accumulator = setup.accumulator()](Machine &, ArrayRef<Element> elements) {
    return sumFloats(accuracy, elements, 1).result(accuracy, accumulator, elements.size()).store();
  };
}

Fold average(Setup &setup) {
  int64_t inputZero = setup.zeroPoint(1);
  int64_t outputZero = setup.zeroPoint(2);
  if (!setup.hasFloats())
    return [=, width = setup.scalar(0).width](Machine &machine, ArrayRef<Element> elements) {
      Checked total = sumIntegers(machine, elements, width, inputZero);
      Checked mean = total ? divideByCount(*total, int64_t(elements.size())) : total;
      return mean ? integerOf(saturate(*mean + outputZero, width), width) : Element::poison();
    };
  return [accuracy = setup.accuracy(setup.scalar(0)), &accumulator = setup.accumulator(),
          length = countOf(setup.list("kernel"))](Machine &, ArrayRef<Element> elements) {
    auto count = double(elements.size());
    DotProduct mean = sumFloats(accuracy, elements, 1 / count);
    // The operator sums before it divides, and that sum may overflow where the mean does not.
    bool overflows =
        mean.magnitude * count * (1 + count * accumulator.ulp(1)) > accumulator.largest;
    if (overflows && !accuracy.math.followsOneExecution())
      return Element::poison();
    return mean.result(accuracy, accumulator, length).store();
  };
}

} // namespace

void defineReductions(OpTable &table) {
  defineOperators(table, {
                             {"reduce_all", alongAxis(extreme(/*isMax=*/true))},
                             {"reduce_any", alongAxis(extreme(/*isMax=*/false))},
                             {"reduce_max", alongAxis(extreme(/*isMax=*/true))},
                             {"reduce_min", alongAxis(extreme(/*isMax=*/false))},
                             {"reduce_product", alongAxis(product)},
                             {"reduce_sum", alongAxis(sum)},
                             {"argmax", alongAxis(argumentOfMaximum, /*keepsAxis=*/false)},
                             {"avg_pool2d", overWindows(average)},
                             {"max_pool2d", overWindows(extreme(/*isMax=*/true))},
                         });
}

} // namespace lockstep::tosaops
