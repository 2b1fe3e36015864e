// The ops that move elements without computing.

#include "lowerings/tosa_to_linalg/Rules.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Values = TosaBuilder::Values;

/// In a shape operand, a size that follows from the other operands.
constexpr int64_t inferred = -1;

bool hasNegative(ArrayRef<int64_t> values) {
  return llvm::any_of(values, [](int64_t value) { return value < 0; });
}

/// Returns a tensor whose elements come from the first operand. `locate` turns the indices of
/// each into those of its source.
Value rearrange(TosaBuilder &b, Values sizes, function_ref<void(Sizes &)> locate) {
  return b.generate(sizes, b.resultElementType(), [&](Values at) {
    Sizes source(at);
    locate(source);
    return b.element(b.input(0), source);
  });
}

LogicalResult lowerConcat(TosaBuilder &b) {
  unsigned axis = b.axis();
  Sizes offsets = {b.index(0)};
  for (unsigned position : llvm::seq(b.operands.size()))
    offsets.push_back(b.add(b.sizeOf(b.input(position), axis), offsets.back()));
  Sizes sizes = b.resultSizes(rankOf(b.input(0)), [&](unsigned dimension) {
    return dimension == axis ? offsets.back() : b.sizeOf(b.input(0), dimension);
  });
  Value result = b.empty(sizes, b.resultElementType());
  for (unsigned position : llvm::seq(b.operands.size()))
    result = b.insertSlice(b.input(position), result, axis, offsets[position]);
  return b.finish(result);
}

LogicalResult lowerPad(TosaBuilder &b) {
  SmallVector<int64_t> amounts = b.shape(1);
  if (amounts.size() != 2 * size_t{rankOf(b.input(0))} || hasNegative(amounts))
    return b.decline("the padding is negative or has the wrong length");
  return b.finish(b.pad(b.input(0), amounts, b.scalar(b.input(2))));
}

LogicalResult lowerReshape(TosaBuilder &b) {
  SmallVector<int64_t> shape = b.shape(1);
  if (llvm::count_if(shape, [](int64_t size) { return size < 1; }) > llvm::count(shape, inferred) ||
      llvm::count(shape, inferred) > 1)
    return b.decline("the shape does not determine every size");
  int64_t given = std::abs(llvm::product_of(shape));
  if (RankedTensorType type = typeOf(b.input(0));
      type.hasStaticShape() &&
      (llvm::is_contained(shape, inferred) ? given == 0 || type.getNumElements() % given != 0
                                           : type.getNumElements() != given))
    return b.decline("the shape holds another number of elements than the input");
  Sizes sizes = b.resultSizes(shape.size(), [&](unsigned dimension) {
    if (shape[dimension] != inferred)
      return b.index(shape[dimension]);
    Value count = b.index(1);
    for (Value size : b.sizesOf(b.input(0)))
      count = b.mul(size, count);
    return b.div(count, given);
  });
  return b.finish(b.reshape(b.input(0), sizes));
}

LogicalResult lowerReverse(TosaBuilder &b) {
  if (failed(b.checkAxis()))
    return failure();
  Sizes sizes = b.sizesOf(b.input(0));
  unsigned axis = b.axis();
  Value last = b.sub(sizes[axis], 1);
  return b.finish(rearrange(b, sizes, [&](Sizes &at) { at[axis] = b.sub(last, at[axis]); }));
}

/// Copies, since a view would give every user of the slice a strided layout to cope with.
LogicalResult lowerSlice(TosaBuilder &b) {
  SmallVector<int64_t> start = b.shape(1), extent = b.shape(2);
  Value input = b.input(0);
  if (start.size() != rankOf(input) || extent.size() != start.size() || hasNegative(start))
    return b.decline("the start is negative, or a shape has the wrong length");
  ArrayRef<int64_t> whole = cast<ShapedType>(input.getType()).getShape();
  for (auto [first, length, size] : llvm::zip(start, extent, whole))
    if (ShapedType::isStatic(size) && std::max<int64_t>(length, 1) > size - first)
      return b.decline("the slice reaches past its input");
  Sizes sizes = b.resultSizes(start.size(), [&](unsigned dimension) {
    return extent[dimension] == inferred ? b.sub(b.sizeOf(input, dimension), start[dimension])
                                         : b.index(extent[dimension]);
  });
  return b.finish(rearrange(b, sizes, [&](Sizes &at) {
    for (auto [position, offset] : llvm::zip(at, start))
      position = b.add(position, offset);
  }));
}

LogicalResult lowerTile(TosaBuilder &b) {
  SmallVector<int64_t> multiples = b.shape(1);
  Sizes period = b.sizesOf(b.input(0));
  if (multiples.size() != period.size())
    return b.decline("the multiples have the wrong length");
  bool isDetermined = true;
  Sizes sizes = b.resultSizes(period.size(), [&](unsigned dimension) {
    isDetermined &= multiples[dimension] > 0;
    return b.mul(period[dimension], multiples[dimension]);
  });
  if (!isDetermined)
    return b.decline("the multiples do not determine every size");
  return b.finish(rearrange(b, sizes, [&](Sizes &at) {
    for (auto [position, size, multiple] : llvm::zip(at, period, multiples))
      if (multiple != 1)
        position = b.rem(position, size);
  }));
}

LogicalResult lowerTranspose(TosaBuilder &b) {
  ArrayRef<int32_t> permutation = cast<DenseI32ArrayAttr>(b.attribute("perms"));
  if (permutation.size() != rankOf(b.input(0)))
    return b.decline("the permutation has the wrong length");
  return b.finish(b.transpose(b.input(0), SmallVector<int64_t>(permutation)));
}

/// Turns the indices [n, w, c] into [n, indices[n, w], c]. Even an unpredictable graph must stay
/// within its tensors, so the index is confined.
void followIndex(TosaBuilder &b, Sizes &at) {
  Value index = b.resize(b.element(b.input(1), {at[0], at[1]}), b.rewriter.getIndexType());
  at[1] = b.confine(index, b.input(0), 1);
}

LogicalResult lowerGather(TosaBuilder &b) {
  Sizes sizes = b.resultSizes(
      3, [&](unsigned dimension) { return b.sizeOf(b.input(dimension == 1), dimension); });
  return b.finish(rearrange(b, sizes, [&](Sizes &at) { followIndex(b, at); }));
}

/// linalg cannot write at a computed position, so this is a nest of `scf.for`.
LogicalResult lowerScatter(TosaBuilder &b) {
  Value updates = b.input(2);
  Value initial = b.copy(b.input(0));
  Sizes bounds = b.sizesOf(updates), zeros(3, b.index(0)), ones(3, b.index(1));
  auto update = [&](OpBuilder &, Location, ValueRange counters, ValueRange carried) {
    Sizes at(counters);
    SmallVector<Value> operands = {b.element(updates, at), carried[0]};
    followIndex(b, at);
    operands.append(at);
    return scf::ValueVector{b.emit("tensor.insert", initial.getType(), operands)};
  };
  return b.finish(
      scf::buildLoopNest(b.rewriter, b.loc, zeros, bounds, ones, initial, update).results);
}

} // namespace

Rules layoutRules() {
  static const TosaRule rules[] = {
      {"tosa.concat", lowerConcat},
      {"tosa.gather", lowerGather},
      {"tosa.pad", lowerPad},
      {"tosa.reshape", lowerReshape},
      {"tosa.reverse", lowerReverse},
      {"tosa.scatter", lowerScatter},
      {"tosa.slice", lowerSlice},
      {"tosa.tile", lowerTile},
      {"tosa.transpose", lowerTranspose},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
