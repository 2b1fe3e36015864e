#include "reference/sparse/KernelBody.h"

#include "reference/FloatSet.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace lockstep::sparse {
namespace {

/// Where an op's result is absent: where either operand is, both are, or the first is. For any
/// other op that is open.
enum class Rule { Product, Sum, First, Other };

bool isZeroConstant(Value value) {
  return matchPattern(value, m_Zero()) || matchPattern(value, m_AnyZeroFloat());
}

/// Whether `value` may fold to a constant, as the position in a loop of one trip does.
bool mayBecomeConstant(Value value, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  return op && (depth == 0 || llvm::all_of(op->getOperands(), [&](Value each) {
                  return mayBecomeConstant(each, depth - 1);
                }));
}

Rule ruleOf(Operation *op) {
  StringRef name = op->getName().stripDialect();
  Rule rule = llvm::StringSwitch<Rule>(name)
                  .Cases({"mulf", "muli", "andi"}, Rule::Product)
                  .Cases({"addf", "addi", "subf", "subi", "ori", "xori"}, Rule::Sum)
                  .Cases({"absf",   "absi",   "ceil",  "floor",  "sqrt",   "expm1",      "log1p",
                          "sin",    "tanh",   "negf",  "truncf", "extf",   "fptosi",     "fptoui",
                          "sitofp", "uitofp", "extsi", "extui",  "trunci", "index_cast", "bitcast"},
                         Rule::First)
                  .Cases({"shli", "shrsi", "shrui", "divf", "divsi", "divui"}, Rule::First)
                  .Default(Rule::Other);
  // A folder may turn these into a constant, which is stored everywhere, or into an operand.
  bool mayFold = llvm::any_of(op->getOperands(), isZeroConstant) ||
                 (op->getNumOperands() == 2 && op->getOperand(0) == op->getOperand(1) &&
                  rule != Rule::Product);
  // Only `reduce` tells such a zero from an absent one.
  mayFold |= rule == Rule::Product && !op->getBlock()->getOps<sparse_tensor::ReduceOp>().empty() &&
             llvm::any_of(op->getOperands(), [](Value each) {
               return !matchPattern(each, m_Constant()) && mayBecomeConstant(each);
             });
  return mayFold || (name.starts_with("div") && !matchPattern(op->getOperand(1), m_Constant()))
             ? Rule::Other
             : rule;
}

/// What a folder may leave of an integer sum whose other terms cancel, as `x` of `(x + c) - c`.
SmallVector<Value, 2> remaindersOf(Operation *sum) {
  SmallVector<Value, 2> remainders;
  for (unsigned side : {0, 1}) {
    Operation *inner = sum->getOperand(side).getDefiningOp();
    Value other = sum->getOperand(1 - side);
    if (!inner || !other.getType().isIntOrIndex() || inner->getNumOperands() != 2 ||
        inner->getName().getDialectNamespace() != "arith" || ruleOf(inner) != Rule::Sum)
      continue;
    for (unsigned term : {0, 1})
      if (Value twin = inner->getOperand(term);
          twin == other || (mayBecomeConstant(twin) && mayBecomeConstant(other)))
        remainders.push_back(inner->getOperand(1 - term));
  }
  return remainders;
}

/// A region of a custom op. An empty one yields no entry, unless it is the identity.
class Branch {
public:
  Branch(Decoder &decoder, Region &region, bool isIdentity = false) : isIdentity(isIdentity) {
    if (region.empty())
      return;
    arguments = decoder.slots(region.getArguments());
    body = decoder.decodeBody(region);
  }

  bool yields() const { return isIdentity || body.has_value(); }

  std::optional<Element> run(Machine &machine, std::initializer_list<Element> operands) const {
    if (!body)
      return isIdentity ? std::optional(*operands.begin()) : std::nullopt;
    for (auto [argument, operand] : llvm::zip(arguments, operands))
      *argument.data = operand;
    return body->run(machine) ? *body->yielded[0].data : Element::poison();
  }

private:
  bool isIdentity;
  SmallVector<Slot, 2> arguments;
  std::optional<Body> body;
};

/// `choose(machine, a is stored, b is stored)` gives the result, or nothing if that is absent.
template <typename Choose>
void emitCustom(Decoder &decoder, Tracked a, Tracked b, Tracked result, Element absent,
                const Choose &choose) {
  decoder.emit([=](Machine &machine) {
    if (*a.presence == Presence::Open || *b.presence == Presence::Open) {
      *result.value = Element::poison();
      *result.presence = Presence::Open;
      return;
    }
    std::optional<Element> value =
        choose(machine, *a.presence == Presence::Stored, *b.presence == Presence::Stored);
    *result.value = value.value_or(absent);
    *result.presence = !value              ? Presence::Absent
                       : value->isPoison() ? Presence::Open
                                           : Presence::Stored;
  });
}

} // namespace

bool isCustom(Operation *op) {
  using namespace sparse_tensor;
  return isa_and_nonnull<UnaryOp, BinaryOp, SelectOp, ReduceOp>(op);
}

const Support *KernelBody::join(Support::Kind kind, const Support *left, const Support *right) {
  if (left == right || left == all() || right == all())
    return (left == all()) == (kind == Support::Both) ? right : left;
  return &supports.emplace_back(Support{.kind = kind, .left = left, .right = right});
}

Tracked KernelBody::define(Decoder &decoder, Value value, const Support *support) {
  return values[value] = {decoder.slot(value).data, &presences.emplace_back(), support};
}

Tracked KernelBody::track(Decoder &decoder, Value value) {
  return values.lookup_or(value, Tracked{decoder.slot(value).data, &stored, all()});
}

void KernelBody::addArgument(Decoder &decoder, Value argument, std::optional<unsigned> operand) {
  define(decoder, argument,
         operand ? &supports.emplace_back(Support{Support::Operand, *operand}) : all());
}

void KernelBody::decode(Decoder &decoder, Operation *op) {
  bool isScalar = op->getNumResults() == 1 && op->getResult(0).getType().isIntOrIndexOrFloat() &&
                  decoder.layout.sizeOf(op->getResultTypes()) == 1;
  if (isScalar && isCustom(op))
    return decodeCustom(decoder, op);
  decoder.decodeOne(op);
  auto isFoldable = [&](Value each) { return foldable.contains(each) || isZeroConstant(each); };
  if (isScalar &&
      (op->getName().stripDialect() == "index" || llvm::any_of(op->getOperands(), isFoldable)))
    foldable.insert(op->getResult(0));
  if (decoder.hasGivenUp() || !isScalar ||
      llvm::none_of(op->getOperands(), [&](Value each) { return values.contains(each); }))
    return;
  Rule rule = ruleOf(op);
  SmallVector<const Presence *, 3> operands;
  const Support *support = track(decoder, op->getOperand(0)).support;
  bool mayFold = false;
  for (Value value : op->getOperands().take_front(rule == Rule::First ? 1 : op->getNumOperands())) {
    Tracked operand = track(decoder, value);
    operands.push_back(operand.presence);
    mayFold |= (operand.presence == &stored && !isa<BlockArgument>(value)) || isFoldable(value);
    support =
        join(rule == Rule::Product ? Support::Both : Support::Either, support, operand.support);
  }
  // A product with a factor that folds to zero is a constant, which is stored everywhere.
  SmallVector<const Element *, 2> factors;
  for (Value value : op->getOperands()) {
    if (rule == Rule::Product && isFoldable(value) && !decoder.environment.oneExecution) {
      factors.push_back(decoder.slot(value).data);
      support = all();
    }
  }
  SmallVector<const Presence *, 3> remainders =
      mayFold ? operands : SmallVector<const Presence *, 3>();
  if (rule == Rule::Sum)
    for (Value value : remaindersOf(op))
      remainders.push_back(track(decoder, value).presence);
  Scalar scalar = decoder.layout.scalarOf(op->getResult(0).getType());
  decoder.emit([=,
                result = define(decoder, op->getResult(0), rule == Rule::Other ? all() : support),
                absent = absentValue(scalar, decoder.environment),
                isOpen = !decoder.environment.oneExecution](Machine &) {
    Presence presence = *operands.front();
    for (const Presence *other : llvm::drop_begin(operands))
      presence = rule == Rule::Sum ? std::max(presence, *other) : std::min(presence, *other);
    if (rule == Rule::Other && presence != Presence::Stored)
      presence = !mayBeZero(*result.value, scalar) ? Presence::Stored
                 : isOpen                          ? Presence::Open
                 : result.value->isPoison()        ? Presence::Stored
                                                   : Presence::Absent;
    // A computed zero beside an absent entry leaves nothing, if a folder sees that it is zero.
    if (rule == Rule::Sum && isOpen && mayBeZero(*result.value, scalar) &&
        llvm::any_of(remainders, [](const Presence *each) { return *each != Presence::Stored; }))
      presence = Presence::Open;
    if (presence == Presence::Absent &&
        llvm::any_of(factors, [&](const Element *factor) { return mayBeZero(*factor, scalar); }))
      presence = Presence::Open;
    *result.presence = presence;
    if (presence == Presence::Absent) {
      *result.value = absent;
    } else if (presence == Presence::Open && scalar.format) {
      FloatSet set = FloatSet::load(*result.value);
      set.includeZeros();
      *result.value = set.store();
    }
  });
}

void KernelBody::decodeCustom(Decoder &decoder, Operation *op) {
  Tracked a = track(decoder, op->getOperand(0));
  Tracked b = op->getNumOperands() > 1 ? track(decoder, op->getOperand(1)) : a;
  Element absent =
      absentValue(decoder.layout.scalarOf(op->getResult(0).getType()), decoder.environment);
  auto emit = [&](const Support *support, const auto &choose) {
    emitCustom(decoder, a, b, define(decoder, op->getResult(0), support), absent, choose);
  };
  Branch first(decoder, op->getRegion(0));
  if (isa<sparse_tensor::SelectOp>(op))
    return emit(a.support, [=](Machine &machine, bool isStored, bool) -> std::optional<Element> {
      Element keeps = isStored ? *first.run(machine, {*a.value}) : Element();
      if (keeps.isPoison())
        return keeps;
      return keeps.word ? std::optional(*a.value) : std::nullopt;
    });
  if (isa<sparse_tensor::UnaryOp>(op)) {
    Branch otherwise(decoder, op->getRegion(1));
    return emit(otherwise.yields() ? all() : a.support, [=](Machine &machine, bool isStored, bool) {
      return isStored ? first.run(machine, {*a.value}) : otherwise.run(machine, {});
    });
  }
  // `reduce` is a `binary` that copies a lone side.
  auto binary = dyn_cast<sparse_tensor::BinaryOp>(op);
  Region none;
  Branch left(decoder, binary ? binary.getLeftRegion() : none, !binary || binary.getLeftIdentity());
  Branch right(decoder, binary ? binary.getRightRegion() : none,
               !binary || binary.getRightIdentity());
  const Support *support =
      left.yields() == right.yields()
          ? join(left.yields() ? Support::Either : Support::Both, a.support, b.support)
          : (left.yields() ? a : b).support;
  emit(support, [=](Machine &machine, bool hasLeft, bool hasRight) {
    return hasLeft && hasRight ? first.run(machine, {*a.value, *b.value})
           : hasLeft           ? left.run(machine, {*a.value})
           : hasRight          ? right.run(machine, {*b.value})
                               : std::nullopt;
  });
}

} // namespace lockstep::sparse
