#include "lowerings/sparse_vectorize/Widening.h"

#include "lowerings/sparse_vectorize/Lanes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using vector::CombiningKind;

namespace lockstep::sparse_vectorize {
namespace {

/// Lanes that combine to `start`.
Value startLanes(const Lanes &lanes, CombiningKind kind, Value start) {
  if (kind != CombiningKind::ADD && kind != CombiningKind::XOR && kind != CombiningKind::MUL)
    return lanes.broadcast(start);
  Value identity = lanes.constant(start.getType(), kind == CombiningKind::MUL);
  return vector::InsertOp::create(lanes.builder, start, identity, 0);
}

/// The lanes have reordered a float sum or product already, so they may be combined as a tree.
Value combineLanes(ImplicitLocOpBuilder &builder, CombiningKind kind, Value lanes) {
  bool rounds = isa<FloatType>(getElementTypeOrSelf(lanes)) &&
                (kind == CombiningKind::ADD || kind == CombiningKind::MUL);
  return vector::ReductionOp::create(
      builder, kind, lanes, rounds ? arith::FastMathFlags::reassoc : arith::FastMathFlags::none);
}

Value maskOf(const Lanes &lanes, scf::ForOp loop) {
  ImplicitLocOpBuilder &builder = lanes.builder;
  std::optional<int64_t> first = getConstantIntValue(loop.getLowerBound());
  std::optional<int64_t> end = getConstantIntValue(loop.getUpperBound());
  if (first && end && !lanes.options.enableVLAVectorization &&
      (uint64_t(*end) - uint64_t(*first)) % lanes.options.vectorLength == 0)
    return lanes.constant(builder.getI1Type(), 1);
  AffineExpr left = builder.getAffineDimExpr(0) - builder.getAffineDimExpr(1);
  Value active = affine::AffineMinOp::create(
      builder, AffineMap::get(2, 1, {builder.getAffineSymbolExpr(0), left}, builder.getContext()),
      ValueRange{loop.getUpperBound(), loop.getInductionVar(), loop.getStep()});
  return vector::CreateMaskOp::create(builder, lanes.typeOf(builder.getI1Type()), active);
}

/// Whether `op` has undefined behaviour on some operands. None has on 0 and 1.
bool divides(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp, arith::CeilDivSIOp,
             arith::CeilDivUIOp, arith::FloorDivSIOp, math::IPowIOp>(op);
}

/// Partial results are not the ones about which the flags make promises.
void dropPromises(Operation *op) {
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(wraps.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(op->getContext(), {}));
  if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(fast.getFastMathAttrName(), arith::FastMathFlagsAttr::get(op->getContext(), {}));
}

void widenLanewise(Lanes &lanes, Operation *op) {
  SmallVector<Value, 3> operands;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    Value all = lanes.allOf(operand);
    if (divides(op))
      all = arith::SelectOp::create(lanes.builder, lanes.mask, all,
                                    lanes.constant(operand.getType(), int(index)));
    operands.push_back(all);
  }
  Operation *wide = op->clone(lanes.vectors);
  wide->setOperands(operands);
  for (Value result : wide->getResults())
    result.setType(lanes.typeOf(result.getType()));
  if (lanes.plan.partialResults.contains(op->getResult(0)))
    dropPromises(wide);
  lanes.builder.insert(wide);
}

void widenOp(Lanes &lanes, Operation *op) {
  lanes.builder.setLoc(op->getLoc());
  std::optional<Access> access = Access::of(op);
  if (access && access->stored)
    widenAccess(lanes, *access);
  else if (op->getNumResults() == 0 ||
           lanes.plan.variationOf(op->getResult(0)) <= Variation::Consecutive)
    lanes.builder.clone(*op, lanes.scalars);
  else if (access)
    lanes.vectors.map(op->getResult(0), widenAccess(lanes, *access));
  else
    widenLanewise(lanes, op);
}

void widenBody(Lanes &lanes, scf::ForOp scalar, scf::ForOp wide) {
  ImplicitLocOpBuilder &builder = lanes.builder;
  lanes.mask = maskOf(lanes, wide);
  lanes.scalars.map(scalar.getInductionVar(), wide.getInductionVar());
  for (auto [kind, from, to] :
       llvm::zip(lanes.plan.reductions, scalar.getRegionIterArgs(), wide.getRegionIterArgs()))
    (kind ? lanes.vectors : lanes.scalars).map(from, to);
  for (Operation &op : scalar.getBody()->without_terminator())
    widenOp(lanes, &op);

  builder.setLoc(scalar.getLoc());
  SmallVector<Value, 2> yielded;
  for (auto [kind, next, last] :
       llvm::zip(lanes.plan.reductions, scalar.getYieldedValues(), wide.getRegionIterArgs()))
    yielded.push_back(kind ? arith::SelectOp::create(builder, lanes.mask, lanes.allOf(next), last)
                           : lanes.firstOf(next));
  scf::YieldOp::create(builder, yielded);
}

} // namespace

void widen(const Plan &plan, const SparseVectorizeOptions &options, RewriterBase &rewriter) {
  scf::ForOp scalar = plan.loop;
  ImplicitLocOpBuilder builder(scalar.getLoc(), scalar, rewriter.getListener());
  Lanes lanes = {plan, options, builder};

  Value step = arith::ConstantIndexOp::create(builder, options.vectorLength);
  if (options.enableVLAVectorization)
    step = arith::MulIOp::create(builder, vector::VectorScaleOp::create(builder), step);
  SmallVector<Value, 2> starts;
  for (auto [kind, start] : llvm::zip(plan.reductions, scalar.getInitArgs()))
    starts.push_back(kind ? startLanes(lanes, *kind, start) : start);
  // The empty body builder keeps the loop from adding a yield of its own.
  auto wide = scf::ForOp::create(builder, scalar.getLowerBound(), scalar.getUpperBound(), step,
                                 starts, [](OpBuilder &, Location, Value, ValueRange) {});
  wide->setDiscardableAttrs(scalar->getDiscardableAttrDictionary());
  builder.setInsertionPointToEnd(wide.getBody());
  widenBody(lanes, scalar, wide);

  builder.setInsertionPointAfter(wide);
  SmallVector<Value, 2> results;
  for (auto [kind, result] : llvm::zip(plan.reductions, wide.getResults()))
    results.push_back(kind ? combineLanes(builder, *kind, result) : result);
  rewriter.replaceOp(scalar, results);
}

} // namespace lockstep::sparse_vectorize
