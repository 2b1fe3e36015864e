// Finds the carried values that each lane can accumulate on its own.
#include "lowerings/sparse_vectorize/Plan.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using vector::CombiningKind;

namespace lockstep::sparse_vectorize {
namespace {

std::optional<CombiningKind> kindOfBinary(Operation *op) {
  using enum CombiningKind;
  return llvm::StringSwitch<std::optional<CombiningKind>>(op->getName().getStringRef())
      .Cases({"arith.addi", "arith.addf", "arith.subi", "arith.subf"}, ADD)
      .Cases({"arith.muli", "arith.mulf"}, MUL)
      .Case("arith.andi", AND)
      .Case("arith.ori", OR)
      .Case("arith.xori", XOR)
      .Case("arith.minsi", MINSI)
      .Case("arith.minui", MINUI)
      .Case("arith.maxsi", MAXSI)
      .Case("arith.maxui", MAXUI)
      .Case("arith.minimumf", MINIMUMF)
      .Case("arith.maximumf", MAXIMUMF)
      .Case("arith.minnumf", MINNUMF)
      .Case("arith.maxnumf", MAXNUMF)
      .Default(std::nullopt);
}

/// The minimum or maximum that a select between the two sides of an integer comparison takes. With
/// floats, the order of the lanes would decide between zeros of either sign.
std::optional<CombiningKind> kindOfChoice(arith::SelectOp select) {
  auto compare = select.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare)
    return std::nullopt;
  std::pair sides = {compare.getLhs(), compare.getRhs()};
  bool takesLeft = select.getTrueValue() == sides.first && select.getFalseValue() == sides.second;
  bool takesRight = select.getTrueValue() == sides.second && select.getFalseValue() == sides.first;
  if (!takesLeft && !takesRight)
    return std::nullopt;
  using enum arith::CmpIPredicate;
  using enum CombiningKind;
  switch (compare.getPredicate()) {
  case slt:
  case sle:
    return takesLeft ? MINSI : MAXSI;
  case sgt:
  case sge:
    return takesLeft ? MAXSI : MINSI;
  case ult:
  case ule:
    return takesLeft ? MINUI : MAXUI;
  case ugt:
  case uge:
    return takesLeft ? MAXUI : MINUI;
  default:
    return std::nullopt;
  }
}

/// The values of the form `accumulator OP e`, for one OP and any `e` that is free of accumulators.
class Chain {
public:
  explicit Chain(Value accumulator) : links({accumulator}) {}

  bool has(Value value) const { return links.contains(value); }

  /// Takes in `op`, which uses a link, if its result has the form too.
  bool extend(Operation *op) {
    if (isa<arith::CmpIOp>(op))
      return llvm::all_of(op->getUsers(), [&](Operation *user) {
        return isa<arith::SelectOp>(user) && kindOfChoice(cast<arith::SelectOp>(user)) &&
               !llvm::is_contained(user->getOperands().drop_front(), op->getResult(0));
      });
    if (auto select = dyn_cast<arith::SelectOp>(op)) {
      auto compare = select.getCondition().getDefiningOp<arith::CmpIOp>();
      if (compare && (has(compare.getLhs()) || has(compare.getRhs())))
        return has(select.getTrueValue()) != has(select.getFalseValue()) &&
               add(select, kindOfChoice(select));
      // An update under a condition.
      return !has(select.getCondition()) && has(select.getTrueValue()) &&
             has(select.getFalseValue()) && links.insert(select).second;
    }
    std::optional<CombiningKind> own = kindOfBinary(op);
    return own && has(op->getOperand(0)) != has(op->getOperand(1)) &&
           !(isa<arith::SubIOp, arith::SubFOp>(op) && has(op->getOperand(1))) &&
           add(op->getResult(0), own);
  }

  llvm::DenseSet<Value> links;
  std::optional<CombiningKind> kind;

private:
  bool add(Value link, std::optional<CombiningKind> by) {
    if (!by || (kind && kind != by))
      return false;
    kind = by;
    return links.insert(link).second;
  }
};

} // namespace

llvm::Error findReductions(Plan &plan) {
  for (BlockArgument carried : plan.loop.getRegionIterArgs()) {
    OpOperand *yielded = plan.loop.getTiedLoopYieldedValue(carried);
    if ((carried.use_empty() && plan.isUniform(yielded->get())) ||
        (carried.hasOneUse() && yielded->get() == carried)) {
      plan.reductions.emplace_back();
      continue;
    }
    Chain chain(carried);
    for (Operation &op : plan.loop.getBody()->without_terminator())
      if (llvm::any_of(op.getOperands(), [&](Value each) { return chain.has(each); }) &&
          !chain.extend(&op))
        return llvm::createStringError(op.getName().getStringRef() +
                                       " uses the accumulator in a way that cannot be reordered");
    // A link must reach its own place in the yield, and no other.
    bool isReduction = chain.kind.has_value();
    for (OpOperand &each : yielded->getOwner()->getOpOperands())
      isReduction &= chain.has(each.get()) == (&each == yielded);
    if (!isReduction)
      return llvm::createStringError("it carries a value that is not a reduction");
    plan.reductions.push_back(chain.kind);
    plan.partialResults.insert_range(chain.links);
  }
  return llvm::Error::success();
}

} // namespace lockstep::sparse_vectorize
