// Proves that the trips of a loop do not meet in memory.
#include "lowerings/sparse_vectorize/Plan.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;

namespace lockstep::sparse_vectorize {
namespace {

/// The sparsifier's subscripts have a level or two for each loop in them.
constexpr unsigned deepestComparison = 8;

/// Whether `a` and `b` are one value, or are computed alike without reading memory.
bool isSame(Value a, Value b, unsigned depth = deepestComparison) {
  if (a == b)
    return true;
  Operation *first = a.getDefiningOp();
  Operation *second = b.getDefiningOp();
  if (depth == 0 || !first || !second || first->getNumResults() != 1 ||
      first->getNumRegions() > 0 || !isMemoryEffectFree(first))
    return false;
  return OperationEquivalence::isEquivalentTo(
      first, second, [&](Value x, Value y) { return success(isSame(x, y, depth - 1)); }, nullptr,
      OperationEquivalence::IgnoreLocations);
}

/// The op that opens up one of a tensor's arrays as `buffer`; or null.
Operation *openerOf(Value buffer) {
  Operation *op = buffer.getDefiningOp();
  return isa_and_nonnull<bufferization::ToBufferOp, sparse_tensor::ToValuesOp,
                         sparse_tensor::ToCoordinatesOp, sparse_tensor::ToPositionsOp>(op)
             ? op
             : nullptr;
}

Value tensorOf(Operation *opener) {
  Value tensor = opener->getOperand(0);
  while (auto view = tensor.getDefiningOp<sparse_tensor::ReinterpretMapOp>())
    tensor = view.getSource();
  return tensor;
}

/// Tensors are values, so the arrays of two do not overlap. Other buffers may be views of anything.
bool areApart(Value a, Value b) {
  Operation *first = openerOf(a);
  Operation *second = openerOf(b);
  return first && second &&
         (tensorOf(first) != tensorOf(second) || first->getName() != second->getName());
}

bool isSameElement(const Access &a, const Access &b) {
  Operation *first = openerOf(a.buffer);
  Operation *second = openerOf(b.buffer);
  bool isSameBuffer =
      a.buffer == b.buffer ||
      (isa_and_nonnull<sparse_tensor::ToValuesOp, bufferization::ToBufferOp>(first) && second &&
       a.buffer.getType() == b.buffer.getType());
  return isSameBuffer &&
         llvm::equal(a.subscripts, b.subscripts, [](Value x, Value y) { return isSame(x, y); });
}

} // namespace

llvm::Error checkIndependence(const Plan &plan) {
  SmallVector<Access> accesses;
  for (Operation &op : *scf::ForOp(plan.loop).getBody())
    if (std::optional<Access> access = Access::of(&op))
      accesses.push_back(*access);
  for (const Access &store : accesses) {
    if (!store.stored)
      continue;
    if (llvm::none_of(store.subscripts, [&](Value each) {
          return !plan.isUniform(each) && plan.variationOf(each) <= Variation::Distinct;
        }))
      return llvm::createStringError("two trips may store to the same element");
    for (const Access &other : accesses)
      if (!areApart(store.buffer, other.buffer) && !isSameElement(store, other))
        return llvm::createStringError("one trip may use an element that another stores");
  }
  return llvm::Error::success();
}

} // namespace lockstep::sparse_vectorize
