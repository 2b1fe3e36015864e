#include "fuzz/generators/Elementwise.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The share of operands with a requirement, in percent, that are picked without regard to it.
constexpr unsigned carelessShare = 2;

bool admitsElement(const OpSignature &signature, Type element) {
  using enum OpSignature::Trait;
  unsigned kind = element.isInteger(1)      ? Bool
                  : element.isInteger()     ? Integer
                  : element.isIndex()       ? Index
                  : isa<FloatType>(element) ? Float
                                            : 0U;
  unsigned traits = signature.traits;
  return (traits & kind) && !((traits & NotSigned) && element.isSignedInteger()) &&
         !((traits & Only32) && !element.isSignlessInteger(32) && !element.isF32()) &&
         !((traits & UpTo32) && !element.isF16() && !element.isF32());
}

/// One op in the making.
class Site {
public:
  Site(FunctionBuilder &function, const Palette &palette, const Guards &guards,
       const OpSignature &signature)
      : function(function), choices(function.choices), palette(palette), guards(guards),
        signature(signature) {}

  bool chooseSubject() {
    bool needsVector = signature.traits & OpSignature::OnlyVector;
    Value known = function.find([&](Type each) {
      return admitsElement(signature, getElementTypeOrSelf(each)) &&
             (!needsVector || isa<VectorType>(each));
    });
    type = known && choices.percent(80)
               ? known.getType()
               : palette.draw(choices, [&](Type each) { return admitsElement(signature, each); });
    if (type && needsVector && !isa<VectorType>(type))
      type = palette.lanes ? VectorType::get(palette.lanes, type) : Type();
    if (!type || (needsVector && cast<VectorType>(type).getNumElements() > 4))
      return false;
    element = getElementTypeOrSelf(type);
    width = widthOf(type);
    return true;
  }

  Type result(char letter) {
    bool isFloat = isa<FloatType>(element);
    auto sameKind = [&](Type each) { return isFloat ? isa<FloatType>(each) : isInteger(each); };
    switch (letter) {
    case 'T':
      return type;
    case 't':
      return element;
    case 'B':
      return shapedLike(type, function.builder.getI1Type());
    case '2':
      return spirv::StructType::get({type, type});
    case 'I':
      return other([&](Type each) { return isInteger(each); });
    case 'F':
      return other(llvm::IsaPred<FloatType>);
    case 'W':
      return other([&](Type each) { return sameKind(each) && widthOf(each) > width; });
    case 'N':
      return other([&](Type each) { return sameKind(each) && widthOf(each) < width; });
    case 'O':
      return other([&](Type each) { return sameKind(each) && widthOf(each) != width; });
    case 'E':
      return other([&](Type each) {
        return each.isIntOrFloat() && !sameKind(each) && widthOf(each) == width;
      });
    case 'Y':
      return other([&](Type each) { return each.isInteger(width) && each != element; });
    default:
      return element.isIndex() ? result('I') : shapedLike(type, function.builder.getIndexType());
    }
  }

  Value operand(char letter, Type resultType) {
    switch (letter) {
    case 'T':
      return function.pick(type);
    case 't':
      return function.pick(element);
    case '?':
      return function.pick(choices.percent(75) ? result('B') : function.builder.getI1Type());
    case 'D':
      if (isa<FloatType>(element))
        return bounded(type,
                       choices.percent(50) ? Range::floats(0x1p-8, 0x1p8)
                                           : Range::floats(-0x1p8, -0x1p-8),
                       30);
      return guarded(type, guards.bitwiseOr, 1, Range::integers(1, -1));
    case 'V':
      // In a type of a few bits, the least value over -1 is too likely to leave to chance.
      return width > 4
                 ? function.pick(type)
                 : bounded(type, Range::integers(llvm::minIntN(width) + 1, llvm::maxIntN(width)));
    case 'S':
      return count(type);
    case 's':
      return count(shapedLike(type, countType()));
    case 'o':
      split = choices.percent(50) ? choices.pick({0U, width}) : choices.below(width + 1);
      return bounded(countType(), Range::integers(0, split));
    case 'n':
      return bounded(countType(), Range::integers(0, width - split));
    case 'L':
      // Bounds from the same half of the range are in order whether read as signed or not.
      split = choices.below(2);
      return bounded(type, isa<FloatType>(element) ? Range::floats(-1e30, 1)
                           : split                 ? Range::integers(0, 20)
                                                   : Range::integers(llvm::minIntN(width), -20));
    case 'H':
      return bounded(type, isa<FloatType>(element) ? Range::floats(1, 1e30)
                           : split                 ? Range::integers(20, llvm::maxIntN(width))
                                                   : Range::integers(-20, -1));
    case 'P':
      return bounded(type, Range::floats(0x1p-10, 0x1p10), 15);
    case 'G':
      return bounded(type, Range::floats(1, 100), 10);
    case 'U':
      return bounded(type, Range::floats(-0.99, 0.99), 10);
    case 'Z':
      return bounded(type, Range::floats(0, 1));
    case 'A':
      return bounded(type, Range::floats(-3, 3), 15);
    case 'C':
    case 'c': {
      double end = std::ldexp(1.0, int(widthOf(resultType)) - (letter == 'C'));
      return bounded(type, Range::floats(letter == 'C' ? -end : -0.75, std::nextafter(end, 0)));
    }
    case 'e':
      return bounded(isa<FloatType>(element) ? shapedLike(type, function.builder.getI32Type())
                                             : type,
                     Range::integers(isa<FloatType>(element) ? -4 : 0, 6));
    case 'x':
      return bounded(shapedLike(type, countType()), Range::integers(-4, 6));
    default:
      return bounded(countType(), Range::integers(0, cast<VectorType>(type).getNumElements() - 1));
    }
  }

private:
  /// A dialect in which booleans are not integers offers no boolean subject for its casts either.
  bool isInteger(Type each) const {
    bool takesBool = signature.name.starts_with("arith.");
    return each.isInteger() && (takesBool || !each.isInteger(1)) &&
           !((signature.traits & OpSignature::NotSigned) && each.isSignedInteger());
  }

  Type other(function_ref<bool(Type)> fits) {
    auto options =
        llvm::filter_to_vector(choices.percent(50) ? palette.favourites : palette.all, fits);
    return options.empty() ? Type() : shapedLike(type, choices.pick(options));
  }

  Type countType() {
    Type drawn = result('I');
    return drawn ? getElementTypeOrSelf(drawn) : function.builder.getI32Type();
  }

  Value bounded(Type of, const Range &range, unsigned careless = carelessShare) {
    if (!choices.percent(careless))
      return function.pickIn(of, range);
    // An integer that is computed, or constant, is often out of range on every input.
    return range.isFloat ? function.pick(of) : function.argument(of);
  }

  /// A computed value forced into range by `guard`, or one that is in range by itself.
  Value guarded(Type of, StringRef guard, int64_t with, const Range &range) {
    if (!choices.percent(35))
      return bounded(of, range);
    Value value = function.pick(of);
    Operation *op = function.add(guard, {value, function.integer(of, with)}, of);
    return op ? op->getResult(0) : function.pickIn(of, range);
  }

  Value count(Type of) {
    return guarded(of, guards.bitwiseAnd, llvm::bit_floor(width) - 1,
                   Range::integers(0, width - 1));
  }

  FunctionBuilder &function;
  Choices &choices;
  const Palette &palette;
  const Guards &guards;
  const OpSignature &signature;
  Type type;
  Type element;
  unsigned width = 0;
  /// What one operand passes on to the next, when their ranges depend on each other.
  unsigned split = 0;
};

} // namespace

Type shapedLike(Type type, Type element) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

Palette::Palette(Workshop &workshop, ArrayRef<Type> candidates, ArrayRef<int64_t> vectorLengths) {
  Choices &choices = workshop.choices;
  all = llvm::filter_to_vector(
      candidates, [&](Type type) { return workshop.steering.allowsType(type, workshop.target); });
  if (all.empty())
    all = llvm::filter_to_vector(candidates,
                                 [&](Type type) { return workshop.steering.isWanted(type); });
  if (all.empty())
    return;
  for (uint64_t count = 1 + choices.below(4); count > 0; --count)
    favourites.push_back(choices.pick(all));
  if (choices.percent(30))
    lanes = choices.pick(vectorLengths);
}

Type Palette::shaped(Choices &choices, Type element) const {
  return lanes && choices.percent(50) ? VectorType::get(lanes, element) : element;
}

Type Palette::draw(Choices &choices, function_ref<bool(Type)> fits) const {
  auto options = llvm::filter_to_vector(favourites, fits);
  if (options.empty() && choices.percent(20))
    options = llvm::filter_to_vector(all, fits);
  return options.empty() ? Type() : shaped(choices, choices.pick(options));
}

SmallVector<const OpSignature *> chooseMix(Workshop &workshop, ArrayRef<OpSignature> table) {
  unsigned share = workshop.choices.pick({10, 20, 40, 100});
  auto isAllowed = [&](const OpSignature &each) { return workshop.steering.allowsOp(each.name); };
  // A share of few ops would often be none.
  if (workshop.steering.isNarrow() && llvm::count_if(table, isAllowed) * share < 300)
    share = 100;
  SmallVector<const OpSignature *> mix;
  for (const OpSignature &signature : table)
    if (workshop.choices.percent(share) && isAllowed(signature))
      mix.push_back(&signature);
  return mix;
}

void addElementwise(FunctionBuilder &function, const Palette &palette, const Guards &guards,
                    const OpSignature &signature, ArrayRef<NamedAttribute> attributes) {
  Site site(function, palette, guards, signature);
  if (!site.chooseSubject())
    return;
  SmallVector<Type, 2> results;
  for (char letter : signature.results)
    if (!results.emplace_back(site.result(letter)))
      return;
  SmallVector<Value, 4> operands;
  for (char letter : signature.operands)
    operands.push_back(site.operand(letter, results.front()));
  function.add(signature.name, operands, results, attributes);
}

} // namespace lockstep
