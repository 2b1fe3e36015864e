#include "lowerings/sparse_vectorize/Plan.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lockstep::sparse_vectorize {
namespace {

llvm::Error decline(Operation *op, StringRef why) {
  return llvm::createStringError(op->getName().getStringRef() + " " + why);
}

/// LLVM has no vectors of the other float types.
bool fitsInLane(Type type) {
  return isa<IntegerType, IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

/// Whether the same op on vectors means the same in each lane, and can be lowered.
bool isLanewise(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  // LLVM's `powi` takes one exponent for all lanes.
  return (dialect == "arith" || dialect == "math") && op->hasTrait<OpTrait::Vectorizable>() &&
         op->getName().getStringRef() != "math.fpowi";
}

memref::LoadOp loadBehind(Value position) {
  while (isa_and_nonnull<arith::IndexCastOp, arith::ExtUIOp>(position.getDefiningOp()))
    position = position.getDefiningOp()->getOperand(0);
  return position.getDefiningOp<memref::LoadOp>();
}

/// Whether `load` reads, one by one, coordinates that the encoding declares unique.
bool readsUniqueCoordinates(const Plan &plan, memref::LoadOp load) {
  auto coordinates = load.getMemRef().getDefiningOp<sparse_tensor::ToCoordinatesOp>();
  if (!coordinates || plan.variationOf(load.getIndices().front()) != Variation::Consecutive)
    return false;
  sparse_tensor::LevelType level =
      sparse_tensor::getSparseTensorEncoding(coordinates.getTensor().getType())
          .getLvlType(coordinates.getLevel());
  // A singleton level has no positions. A loop that ends at one runs over many parents.
  return sparse_tensor::isUniqueLT(level) &&
         !(sparse_tensor::isSingletonLT(level) && plan.loadOfEnd);
}

/// The variation of the results of `op`, which has an operand that is not uniform.
Variation variationOfResults(const Plan &plan, Operation *op) {
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return readsUniqueCoordinates(plan, load) ? Variation::Distinct : Variation::Any;
  Variation first = plan.variationOf(op->getOperand(0));
  if (isa<arith::ExtUIOp>(op) ||
      (isa<arith::IndexCastOp>(op) && op->getResult(0).getType().isIndex()))
    return std::max(first, Variation::Distinct);
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) ||
      !op->getResult(0).getType().isIndex())
    return Variation::Any;
  Variation second = plan.variationOf(op->getOperand(1));
  if (std::min(first, second) != Variation::Uniform)
    return Variation::Any;
  Variation varying = std::max(first, second);
  if (isa<arith::AddIOp>(op) || (isa<arith::SubIOp>(op) && second == Variation::Uniform))
    return varying;
  // A small factor cannot make two subscripts wrap around to the same one.
  APInt factor;
  bool isOneToOne =
      isa<arith::SubIOp>(op) ||
      (matchPattern(op->getOperand(first != Variation::Uniform), m_ConstantInt(&factor)) &&
       !factor.isZero() && factor.isSignedIntN(16));
  return isOneToOne ? std::max(varying, Variation::Distinct) : Variation::Any;
}

llvm::Error classify(Plan &plan, Operation *op) {
  std::optional<Access> access = Access::of(op);
  if (op->getNumRegions() > 0)
    return decline(op, "is control flow");
  if (!access && !isMemoryEffectFree(op))
    return decline(op, "has side effects");
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>))
    return decline(op, "works on vectors already");
  if (llvm::all_of(op->getOperands(), [&](Value each) { return plan.isUniform(each); }))
    return llvm::Error::success();
  if (access ? !fitsInLane(access->buffer.getType().getElementType())
             : !isLanewise(op) || !llvm::all_of(op->getOperandTypes(), fitsInLane) ||
                   !llvm::all_of(op->getResultTypes(), fitsInLane))
    return decline(op, "has no vector form");
  if (access && !access->buffer.getType().isStrided())
    return decline(op, "is on a layout without strides");
  for (Value result : op->getResults())
    plan.variations[result] = variationOfResults(plan, op);
  return llvm::Error::success();
}

} // namespace

std::optional<Access> Access::of(Operation *op) {
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return Access{load.getMemref(), load.getIndices()};
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return Access{store.getMemref(), store.getIndices(), store.getValue()};
  return std::nullopt;
}

llvm::Expected<Plan> makePlan(scf::ForOp loop) {
  if (!matchPattern(loop.getStep(), m_One()) || !loop.getInductionVar().getType().isIndex() ||
      loop.getUnsignedCmp())
    return llvm::createStringError("it does not count a signed index up by one");
  Plan plan;
  plan.loop = loop;
  plan.loadOfEnd = loadBehind(loop.getUpperBound());
  plan.variations[loop.getInductionVar()] = Variation::Consecutive;
  for (Value carried : loop.getRegionIterArgs())
    plan.variations[carried] = Variation::Any;
  for (Operation &op : loop.getBody()->without_terminator())
    if (llvm::Error error = classify(plan, &op))
      return error;
  if (llvm::Error error = findReductions(plan))
    return error;
  if (llvm::Error error = checkIndependence(plan))
    return error;
  if (plan.partialResults.empty() && loop.getOps<memref::StoreOp>().empty())
    return llvm::createStringError("it neither stores nor reduces");
  return plan;
}

} // namespace lockstep::sparse_vectorize
