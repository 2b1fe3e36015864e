// Structured ops on sparse tensors. They mean what they do on dense ones, but for the zero
// convention, the order of float reductions and the sign of a zero.
#include "reference/OpTable.h"
#include "reference/sparse/Points.h"
#include "reference/sparse/Reordering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

#include <numeric>

using namespace mlir;

namespace lockstep::sparse {
namespace {

/// How a body folds terms into its output, if it does nothing else with it.
struct Chain {
  static std::optional<Chain> of(Value accumulator, Value yielded);

  SmallVector<Operation *> ops;
  /// Each with whether it is subtracted.
  SmallVector<std::pair<Value, bool>> terms;
  /// Whether an absent term changes nothing.
  bool skipsAbsent = true;
  /// Set for a sum or a product of floats, with an op that has its flags.
  std::optional<Reordering::Kind> kind;
  Operation *arithmetic = nullptr;
};

std::optional<Reordering::Kind> floatKindOf(Operation *op) {
  if (isa_and_nonnull<arith::AddFOp, arith::SubFOp>(op))
    return Reordering::Sum;
  return isa_and_nonnull<arith::MulFOp>(op) ? std::optional(Reordering::Product) : std::nullopt;
}

/// The op that a `reduce` applies to its two arguments, if that is all it does.
Operation *combinerOf(sparse_tensor::ReduceOp reduce) {
  Block &block = reduce.getRegion().front();
  Operation *op = block.back().getOperand(0).getDefiningOp();
  return isa_and_nonnull<arith::AddFOp, arith::MulFOp>(op) &&
                 llvm::all_of(
                     block.getArguments(),
                     [&](Value each) { return llvm::is_contained(op->getOperands(), each); })
             ? op
             : nullptr;
}

std::optional<Chain> Chain::of(Value accumulator, Value yielded) {
  using namespace arith;
  Chain chain;
  for (Value link = accumulator; link != yielded; link = chain.ops.back()->getResult(0)) {
    if (!link.hasOneUse())
      return std::nullopt;
    OpOperand &use = *link.use_begin();
    Operation *op = use.getOwner();
    bool subtracts = isa<SubFOp, SubIOp>(op);
    auto reduce = dyn_cast<sparse_tensor::ReduceOp>(op);
    if (!(reduce || isa<AddFOp, SubFOp, MulFOp, AddIOp, SubIOp, OrIOp, XOrIOp>(op)) ||
        use.getOperandNumber() > (subtracts ? 0 : 1) || op->getBlock() != link.getParentBlock())
      return std::nullopt;
    Operation *arithmetic = reduce ? combinerOf(reduce) : op;
    if (!chain.ops.empty() && (reduce || isCustom(chain.ops[0]) || chain.kind != floatKindOf(op)))
      return std::nullopt;
    chain.kind = floatKindOf(arithmetic);
    chain.arithmetic = arithmetic;
    chain.skipsAbsent = !isa<MulFOp>(op);
    chain.ops.push_back(op);
    chain.terms.emplace_back(op->getOperand(1 - use.getOperandNumber()), subtracts);
  }
  return chain.ops.empty() ? std::nullopt : std::optional(chain);
}

/// The float sum that `op` multiplies by a sparse tensor, if that is all it does. The sparsifier
/// may multiply each term instead.
Value sampledSum(Operation *op) {
  auto consumer = dyn_cast<linalg::LinalgOp>(op);
  if (!consumer || consumer.getNumDpsInputs() != 2 || consumer.getNumReductionLoops() > 0 ||
      !hasSparse(ValueRange(consumer.getDpsInputs()).getTypes()) ||
      !consumer.getBlock()->back().getOperand(0).getDefiningOp<arith::MulFOp>() ||
      consumer.getBlock()->getOperations().size() != 2)
    return {};
  for (Value input : consumer.getDpsInputs())
    if (auto producer = input.getDefiningOp<linalg::LinalgOp>();
        producer && producer.getNumReductionLoops() > 0 && input.hasOneUse())
      return input;
  return {};
}

bool isSampled(Operation *op) {
  return op->getNumResults() == 1 && op->hasOneUse() &&
         sampledSum(*op->user_begin()) == op->getResult(0);
}

/// Widens the product of a sum and its sample for terms that underflow, or may overflow. The width
/// of the sum's interval bounds the total of their magnitudes.
Element distributed(const Element &product, const FloatFormat &format, Precision precision) {
  // A device may flush each term, of as many as a shader can hold.
  double lost = format.leastNormal * (precision == Precision::Device ? 1 << 18 : 1);
  FloatSet set = FloatSet::load(product);
  double reach = std::ldexp(set.hi - set.lo, format.precision) + set.largestMagnitude();
  if (set.any || set.nan || !(reach < format.largest / 2))
    return Element::poison();
  return FloatSet{set.lo - lost, set.hi + lost}.store();
}

/// An operand whose order conflicts with another's is copied into the other order, with the same
/// levels. A dense level below a sparse one then fills other gaps than before.
bool gainsZeros(linalg::LinalgOp op, OpOperand &use, const Format &format) {
  auto orderOf = [&](OpOperand &each) {
    AffineMap levels = sparse_tensor::getSparseTensorEncoding(each.get().getType()).getDimToLvl();
    return levels.compose(op.getMatchingIndexingMap(&each));
  };
  return format.levels.back().kind == Level::Dense && !format.isAllDense() &&
         llvm::any_of(op->getOpOperands(), [&](OpOperand &other) {
           return isSparse(other.get().getType()) && orderOf(other) != orderOf(use);
         });
}

/// What a reduction has made of one position of its output.
struct Cell {
  Element value;
  Presence presence;
  std::optional<Reordering> reordering;
};

class Kernel {
public:
  Kernel(Decoder &decoder, linalg::LinalgOp op)
      : environment(decoder.environment), result(decoder, op->getResult(0)),
        absent(absentValue(result.scalar, environment)) {
    Block &block = *op.getBlock();
    isReduction = !op.getIndexingMapsArray().back().isPermutation();
    for (auto [use, map] : llvm::zip(op->getOpOperands(), op.getIndexingMapsArray()))
      addOperand(decoder, op, use, map);
    op->walk([&](linalg::IndexOp index) {
      if (index->getParentOfType<linalg::LinalgOp>() == op)
        counters.emplace_back(index.getDim(), decoder.slot(index).data);
    });
    Value last = block.back().getOperand(0);
    std::optional<Chain> chain =
        isReduction ? Chain::of(block.getArguments().back(), last) : std::nullopt;
    if (result.scalar.format && !environment.oneExecution)
      math.emplace(*result.scalar.format, environment, choice);
    if (chain && chain->kind && !environment.oneExecution) {
      FastMath flags = readArithRules(chain->arithmetic).fastMath;
      flags.reassociate = false;
      reordered = chain->kind;
      math.emplace(*result.scalar.format, environment, choice, flags);
    }
    steps = decoder.decodeAside([&] {
      for (Operation &inner : block.without_terminator())
        if (!decoder.hasGivenUp() && !(reordered && llvm::is_contained(chain->ops, &inner)))
          body.decode(decoder, &inner);
    });
    yielded = body.track(decoder, last);
    support = isReduction ? body.all() : yielded.support;
    if (chain)
      addChain(decoder, *chain);
    isExact = environment.oneExecution || isCustom(last.getDefiningOp());
    dropsZeros =
        result.format &&
        llvm::none_of(op.getDpsInputs(),
                      [](Value input) {
                        return isSparse(input.getType()) || isKernel(input.getDefiningOp());
                      }) &&
        block.getArguments().back().use_empty();
    samples = !environment.oneExecution && sampledSum(op);
    isDistributed = isSampled(op);
    orderLoops(op.getNumLoops());
  }

  void run(Machine &machine) const {
    Points points(machine, operands, order);
    if (machine.hasStopped())
      return;
    bool isCertain = isExact;
    Entries entries =
        isReduction ? reduce(machine, points, isCertain) : map(machine, points, isCertain);
    if (!machine.hasStopped())
      result.setEntries(machine, Dims(ArrayRef(output().tensor().shape)), entries, isCertain,
                        absent);
  }

private:
  struct Input {
    size_t operand;
    Tracked argument;
    /// Whether it is dense, and a compiler may take its zeros as absent.
    bool isFusable;
    /// Whether a compiler may store zeros where it has no entry.
    bool mayGainZeros;
  };

  const AnyTensor &output() const { return operands.back().tensor; }

  void addOperand(Decoder &decoder, linalg::LinalgOp op, OpOperand &use, AffineMap map) {
    size_t index = operands.size();
    const Access &access = operands.emplace_back(decoder, use.get(), map);
    if (index >= op.getBlock()->getNumArguments())
      return;
    BlockArgument argument = op.getBlock()->getArgument(index);
    bool isSparse = access.tensor.format.has_value();
    bool isFusable = !isSparse && !environment.oneExecution && isKernel(use.get().getDefiningOp());
    bool mayGainZeros =
        isSparse && !environment.oneExecution && gainsZeros(op, use, *access.tensor.format);
    if (isReduction && op.isDpsInit(&use)) {
      accumulator = decoder.slot(argument).data;
    } else if (!argument.use_empty()) {
      if (isSparse || isFusable)
        body.addArgument(decoder, argument,
                         isSparse && access.isPlain() && !mayGainZeros
                             ? std::optional<unsigned>(index)
                             : std::nullopt);
      inputs.push_back({index, body.track(decoder, argument), isFusable, mayGainZeros});
    }
  }

  void addChain(Decoder &decoder, const Chain &chain) {
    for (auto [value, isSubtracted] : chain.terms) {
      Tracked term = body.track(decoder, value);
      if (chain.skipsAbsent)
        support = terms.empty() ? term.support : body.join(Support::Either, support, term.support);
      terms.emplace_back(term, isSubtracted);
    }
    skipsAbsent = chain.skipsAbsent;
    if (auto custom = dyn_cast<sparse_tensor::ReduceOp>(chain.ops.front()))
      identity = decoder.slot(custom.getIdentity()).data;
  }

  /// The loops of the first sparse operand come first, unless every point is visited.
  void orderLoops(unsigned count) {
    for (const Access &operand : operands)
      if (order.empty() && support != body.all() && operand.tensor.format && operand.isPlain())
        order = operand.loops;
    for (int64_t loop = 0; loop < count; ++loop)
      if (!llvm::is_contained(order, loop))
        order.push_back(loop);
  }

  bool evaluate(Machine &machine, Points &points) const {
    for (const Input &input : inputs) {
      const AnyTensor &tensor = operands[input.operand].tensor;
      const Element *value = points.read(input.operand);
      *input.argument.value = value ? *value : absentValue(tensor.scalar, environment);
      if (!tensor.format && !input.isFusable)
        continue;
      bool isOpen = value && (input.isFusable || !tensor.contents().isExact) &&
                    !environment.oneExecution && mayBeZero(*value, tensor.scalar);
      isOpen |= !value && input.mayGainZeros;
      *input.argument.presence = !value && !isOpen ? Presence::Absent
                                 : isOpen          ? Presence::Open
                                                   : Presence::Stored;
      if (isOpen && value && isZero(*value, tensor.scalar))
        *input.argument.value = absentValue(tensor.scalar, environment);
    }
    for (auto [loop, counter] : counters)
      *counter = {uint64_t(points.point[loop])};
    return !machine.hasStopped() && steps.run(machine);
  }

  Dims positionOf(const Points &points) const {
    return llvm::map_to_vector<6>(operands.back().loops,
                                  [&](int64_t loop) { return points.point[loop]; });
  }

  /// A sparse output may drop a zero, which then reads as +0. A reduction may combine a value with
  /// its identity, which a device may flush.
  Element settled(const Element &value) const {
    if (!math || value.isPoison() || (value.state & Element::KnownNaN))
      return value;
    FloatSet set = math->admit(FloatSet::load(value));
    if (set.hasZero())
      set.includeZeros();
    return set.store();
  }

  Entries map(Machine &machine, Points &points, bool &isCertain) const {
    Entries entries = {operands.back().loops.size()};
    points.forEach(*support, [&] {
      if (!evaluate(machine, points) || *yielded.presence == Presence::Absent)
        return;
      if (dropsZeros && isZero(*yielded.value, result.scalar))
        return;
      if (samples)
        *yielded.value = distributed(*yielded.value, *result.scalar.format, environment.precision);
      isCertain &= *yielded.presence == Presence::Stored;
      entries.append(positionOf(points), result.format ? settled(*yielded.value) : *yielded.value);
    });
    return entries;
  }

  /// `reduce` starts from its identity. Whether a dense output's own value counts too is settled
  /// only for rank 0.
  Element startOf(const Element *initial) const {
    if (!identity)
      return initial ? *initial : absent;
    bool isIdentity = !initial || (initial->word == identity->word && !initial->state);
    if (isIdentity || operands.back().loops.empty())
      return *identity;
    return environment.oneExecution ? *initial : Element::poison();
  }

  void fold(Cell &cell) const {
    Presence presence = terms.empty() ? Presence::Stored : Presence::Absent;
    for (auto [term, isSubtracted] : terms) {
      presence = std::max(presence, *term.presence);
      if (!reordered || (skipsAbsent && *term.presence == Presence::Absent))
        continue;
      if (!cell.reordering)
        cell.reordering.emplace(*reordered, *math, FloatSet::load(cell.value));
      FloatSet set = identity && *term.presence == Presence::Open && *reordered != Reordering::Sum
                         ? FloatSet::anything()
                         : FloatSet::load(*term.value);
      cell.reordering->add(*math, isSubtracted ? math->negate(set) : set);
    }
    cell.presence = std::max(cell.presence, skipsAbsent ? presence : Presence::Stored);
    if (!reordered)
      cell.value = *yielded.value;
  }

  Entries reduce(Machine &machine, Points &points, bool &isCertain) const {
    const Tensor &initial = output().tensor();
    Dims strides = Strided::dense(initial.shape).strides;
    llvm::DenseMap<int64_t, size_t> numbers;
    std::vector<std::pair<int64_t, Cell>> cells;
    size_t current = 0;
    auto keyOf = [&](ArrayRef<int64_t> position) {
      return std::inner_product(strides.begin(), strides.end(), position.begin(), int64_t(0));
    };
    auto cellAt = [&](int64_t key, const Element *start) -> Cell & {
      if (cells.empty() || cells[current].first != key)
        current = numbers.try_emplace(key, cells.size()).first->second;
      if (current == cells.size())
        cells.emplace_back(key, Cell{startOf(start), start ? Presence::Stored : Presence::Absent});
      return cells[current].second;
    };
    Entries entries = result.format ? output().entries(machine) : Entries{strides.size()};
    for (size_t entry = 0; entry < entries.size(); ++entry)
      cellAt(keyOf(entries.at(entry)), &entries.values[entry]);
    points.forEach(*support, [&] {
      const Element *dense = result.format ? nullptr : points.read(operands.size() - 1);
      if (machine.hasStopped())
        return;
      Cell &cell =
          cellAt(dense ? dense - initial.elements.data() : keyOf(positionOf(points)), dense);
      *accumulator = cell.value;
      if (evaluate(machine, points))
        fold(cell);
    });

    entries = {strides.size()};
    Dims position(strides.size());
    for (const Element &start : initial.elements) {
      entries.append(position, settled(startOf(&start)));
      advance(position, initial.shape);
    }
    for (auto &[key, cell] : cells) {
      if (isDistributed && cell.reordering)
        cell.reordering->distribute();
      for (auto [at, stride, size] : llvm::zip(position, strides, initial.shape))
        at = key / stride % size;
      isCertain &= cell.presence != Presence::Open;
      bool mayFlush = environment.precision == Precision::Device;
      if (cell.presence != Presence::Absent)
        entries.append(position, cell.reordering ? cell.reordering->result(*math, mayFlush).store()
                                                 : settled(cell.value));
    }
    return entries;
  }

  const Environment &environment;
  AnyTensor result;
  Element absent;
  SmallVector<Access, 4> operands;
  SmallVector<Input, 4> inputs;
  /// The loop and the result of each `linalg.index`.
  SmallVector<std::pair<unsigned, Element *>> counters;
  Dims order;
  KernelBody body;
  Body steps;
  Tracked yielded;
  const Support *support = nullptr;
  bool isExact = false;
  /// Whether a sparse output is made from dense inputs only.
  bool dropsZeros = false;
  /// Whether it is the product, or the sum, of a `sampledSum`.
  bool samples = false;
  bool isDistributed = false;

  bool isReduction = false;
  Element *accumulator = nullptr;
  SmallVector<std::pair<Tracked, bool>, 2> terms;
  bool skipsAbsent = false;
  const Element *identity = nullptr;
  std::optional<Reordering::Kind> reordered;
  std::optional<FloatMath> math;
  /// Of no account, since `math` gives whole sets.
  bool choice = false;
};

} // namespace

bool isKernel(Operation *op, unsigned depth) {
  auto structured = dyn_cast_or_null<linalg::LinalgOp>(op);
  if (!structured || hasSparse(op->getOperandTypes()))
    return structured != nullptr;
  if (isSampled(op))
    return true;
  // Fusion needs a producer with one use.
  return depth > 0 && op->getNumResults() == 1 &&
         llvm::any_of(structured.getDpsInputs(), [&](Value input) {
           auto producer = input.getDefiningOp<linalg::LinalgOp>();
           return producer && input.hasOneUse() && isKernel(producer, depth - 1);
         });
}

void decodeKernel(Decoder &decoder) {
  auto op = cast<linalg::LinalgOp>(decoder.op);
  if (op->getNumResults() != 1 || !op.hasPureTensorSemantics() ||
      (hasSparse(op->getResultTypes()) &&
       !op.getIndexingMapsArray().back().isProjectedPermutation()))
    return decoder.unsupported(
        "a sparse kernel without exactly one output, dense or plainly indexed");
  if (decoder.layout.sizeOf(decoder.resultScalar().type) != 1)
    return decoder.unsupported("elements of more than 64 bits");
  decoder.emit(
      [kernel = std::make_unique<Kernel>(decoder, op)](Machine &machine) { kernel->run(machine); });
}

} // namespace lockstep::sparse
