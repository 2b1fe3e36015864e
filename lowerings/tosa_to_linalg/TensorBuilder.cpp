#include "lowerings/tosa_to_linalg/TensorBuilder.h"

#include "lowerings/tosa_to_linalg/Numerics.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

using Groups = SmallVector<ReassociationIndices>;

RankedTensorType tensorType(ArrayRef<Value> sizes, Type element) {
  auto staticSize = [](Value size) {
    std::optional<int64_t> known = knownInt(size);
    return known && *known >= 0 ? *known : ShapedType::kDynamic;
  };
  return RankedTensorType::get(llvm::map_to_vector(sizes, staticSize), element);
}

/// Returns `sizes` with attributes for the dimensions that are static in `type`.
SmallVector<OpFoldResult> mixedSizes(Builder &builder, RankedTensorType type,
                                     ArrayRef<Value> sizes) {
  SmallVector<OpFoldResult> mixed(sizes.begin(), sizes.end());
  for (auto [size, staticSize] : llvm::zip(mixed, type.getShape()))
    if (ShapedType::isStatic(staticSize))
      size = builder.getIndexAttr(staticSize);
  return mixed;
}

/// Puts `count` of `rank` dimensions, from `first` on, in one group, and each other in its own.
Groups groupDimensions(int64_t rank, int64_t first, int64_t count) {
  Groups groups;
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    if (dimension <= first || dimension >= first + count)
      groups.emplace_back();
    groups.back().push_back(dimension);
  }
  return groups;
}

/// Adapts `body` to linalg's builders. They pass on the rewriter, with which `body` emits.
auto yielding(TensorBuilder::MultiBody body) {
  return [body](OpBuilder &builder, Location loc, ValueRange arguments) {
    linalg::YieldOp::create(builder, loc, body(SmallVector<Value>(arguments)));
  };
}

} // namespace

RankedTensorType typeOf(Value tensor) { return cast<RankedTensorType>(tensor.getType()); }

Attribute splatOf(Value tensor) {
  if (auto constant = tensor.getDefiningOp<arith::ConstantOp>())
    if (auto splat = dyn_cast<SplatElementsAttr>(constant.getValue()))
      return splat.getSplatValue<Attribute>();
  return {};
}

Value TensorBuilder::castTo(Value tensor, Type type) {
  return tensor.getType() == type ? tensor : emit<tensor::CastOp>(type, tensor);
}

Value TensorBuilder::expand(Value tensor, Values sizes, ArrayRef<ReassociationIndices> groups) {
  RankedTensorType type = tensorType(sizes, elementTypeOf(tensor));
  tensor = castTo(tensor, tensor::CollapseShapeOp::inferCollapsedType(type, Groups(groups)));
  return tensor::ExpandShapeOp::create(rewriter, loc, type, tensor, groups,
                                       mixedSizes(rewriter, type, sizes));
}

Value TensorBuilder::reshape(Value tensor, Values sizes) {
  int64_t from = rankOf(tensor), to = sizes.size();
  Type element = elementTypeOf(tensor);
  if (from == 0)
    return to == 0 ? tensor : expand(tensor, Sizes(to, index(1)), {});
  if (to == 0) {
    Value single = castTo(tensor, tensorType(Sizes(from, index(1)), element));
    return tensor::CollapseShapeOp::create(rewriter, loc, single, Groups());
  }
  if (from > 1)
    tensor = tensor::CollapseShapeOp::create(rewriter, loc, tensor, groupDimensions(from, 0, from));
  return to == 1 ? tensor : expand(tensor, sizes, groupDimensions(to, 0, to));
}

Value TensorBuilder::mergeDimensions(Value tensor, unsigned first) {
  return tensor::CollapseShapeOp::create(rewriter, loc, tensor,
                                         groupDimensions(rankOf(tensor), first, 2));
}

Value TensorBuilder::insertDimension(Value tensor, unsigned axis) {
  Sizes sizes = sizesOf(tensor);
  sizes.insert(sizes.begin() + axis, index(1));
  if (sizes.size() == 1)
    return reshape(tensor, sizes);
  return expand(tensor, sizes, groupDimensions(sizes.size(), axis == 0 ? 0 : axis - 1, 2));
}

Value TensorBuilder::sizeOf(Value tensor, unsigned dimension) {
  int64_t size = typeOf(tensor).getDimSize(dimension);
  if (ShapedType::isStatic(size))
    return index(size);
  return emit<tensor::DimOp>(rewriter.getIndexType(), {tensor, index(dimension)});
}

Sizes TensorBuilder::sizesOf(Value tensor) {
  Sizes sizes;
  for (unsigned dimension : llvm::seq(rankOf(tensor)))
    sizes.push_back(sizeOf(tensor, dimension));
  return sizes;
}

Value TensorBuilder::element(Value tensor, Values indices) {
  if (Attribute splat = splatOf(tensor))
    return constant(splat);
  return tensor::ExtractOp::create(rewriter, loc, tensor, indices);
}

Value TensorBuilder::scalar(Value tensor) {
  return element(tensor, Sizes(rankOf(tensor), index(0)));
}

Value TensorBuilder::confine(Value position, Value tensor, unsigned dimension) {
  Value last = sub(sizeOf(tensor, dimension), 1);
  return knownInt(last) == 0 ? last : binary<arith::MinUIOp>(position, last);
}

Value TensorBuilder::empty(Values sizes, Type element) {
  return tensor::EmptyOp::create(rewriter, loc,
                                 mixedSizes(rewriter, tensorType(sizes, element), sizes), element);
}

Value TensorBuilder::fill(Values sizes, Value scalar) {
  return named("linalg.fill", scalar, empty(sizes, scalar.getType()));
}

Value TensorBuilder::copy(Value tensor) {
  return named("linalg.copy", tensor, empty(sizesOf(tensor), elementTypeOf(tensor)));
}

Value TensorBuilder::pad(Value tensor, ArrayRef<int64_t> amounts, Value scalar) {
  if (llvm::all_of(amounts, [](int64_t amount) { return amount == 0; }))
    return tensor;
  SmallVector<OpFoldResult> before, after;
  for (auto [position, amount] : llvm::enumerate(amounts))
    (position % 2 == 0 ? before : after).push_back(rewriter.getIndexAttr(amount));
  return tensor::PadOp::create(rewriter, loc, Type(), tensor, before, after, scalar);
}

Value TensorBuilder::insertSlice(Value part, Value destination, unsigned axis, Value offset) {
  SmallVector<OpFoldResult> offsets(rankOf(part), rewriter.getIndexAttr(0));
  SmallVector<OpFoldResult> strides(rankOf(part), rewriter.getIndexAttr(1));
  offsets[axis] = getAsOpFoldResult(offset);
  return tensor::InsertSliceOp::create(rewriter, loc, part, destination, offsets,
                                       mixedSizes(rewriter, typeOf(part), sizesOf(part)), strides);
}

Value TensorBuilder::transpose(Value tensor, ArrayRef<int64_t> permutation) {
  Sizes sizes;
  for (int64_t dimension : permutation)
    sizes.push_back(sizeOf(tensor, dimension));
  Value initial = empty(sizes, elementTypeOf(tensor));
  return linalg::TransposeOp::create(rewriter, loc, tensor, initial, permutation)->getResult(0);
}

Value TensorBuilder::reduce(Value tensor, Value initial, int64_t axis, Body body) {
  auto single = [&](Values arguments) { return SmallVector<Value, 2>{body(arguments)}; };
  return linalg::ReduceOp::create(rewriter, loc, tensor, initial, axis, yielding(single))
      .getResult(0);
}

Value TensorBuilder::named(StringRef name, Values inputs, Value initial,
                           ArrayRef<NamedAttribute> attributes) {
  OperationState state(loc, name, inputs, initial.getType(), attributes);
  state.addOperands(initial);
  state.addAttribute("operandSegmentSizes",
                     rewriter.getDenseI32ArrayAttr({static_cast<int32_t>(inputs.size()), 1}));
  Block &body = state.addRegion()->emplaceBlock();
  for (Value operand : state.operands)
    body.addArgument(getElementTypeOrSelf(operand), loc);
  ImplicitLocOpBuilder builder(loc, loc.getContext());
  builder.setInsertionPointToEnd(&body);
  auto *dialect = loc.getContext()->getLoadedDialect<linalg::LinalgDialect>();
  dialect->getRegionBuilder(name)(builder, body, attributes, /*emitError=*/nullptr);
  return rewriter.create(state)->getResult(0);
}

Access TensorBuilder::inOrder(Value tensor) const {
  Access access{tensor};
  for (unsigned dimension : llvm::seq(rankOf(tensor)))
    access.subscripts.push_back(loop(dimension));
  return access;
}

Value TensorBuilder::counter(unsigned position) {
  return linalg::IndexOp::create(rewriter, loc, position);
}

ValueRange TensorBuilder::loops(unsigned count, ArrayRef<Access> inputs, ArrayRef<Access> outputs,
                                MultiBody body) {
  SmallVector<Value> tensors;
  SmallVector<AffineMap> maps;
  for (const Access &access : llvm::concat<const Access>(inputs, outputs)) {
    tensors.push_back(access.tensor);
    maps.push_back(AffineMap::get(count, /*symbolCount=*/0, access.subscripts, loc.getContext()));
  }
  SmallVector<utils::IteratorType> iterators;
  for (unsigned position : llvm::seq(count))
    iterators.push_back(maps.back().isFunctionOfDim(position) ? utils::IteratorType::parallel
                                                              : utils::IteratorType::reduction);
  ValueRange initial = ValueRange(tensors).drop_front(inputs.size());
  return linalg::GenericOp::create(rewriter, loc, TypeRange(initial),
                                   ValueRange(tensors).take_front(inputs.size()), initial, maps,
                                   iterators, yielding(body))
      .getResults();
}

Value TensorBuilder::map(Values sizes, Type element, ArrayRef<Access> inputs, Body body) {
  auto single = [&](Values arguments) {
    return SmallVector<Value, 2>{convert(*this, body(arguments.drop_back()), element)};
  };
  return loops(sizes.size(), inputs, inOrder(empty(sizes, element)), single).front();
}

Value TensorBuilder::generate(Values sizes, Type element, Body body) {
  return map(sizes, element, {}, [&](Values) {
    Sizes indices;
    for (unsigned position : llvm::seq(sizes.size()))
      indices.push_back(counter(position));
    return body(indices);
  });
}

Value TensorBuilder::convertElements(Value tensor, Type element) {
  if (elementTypeOf(tensor) == element)
    return tensor;
  return map(sizesOf(tensor), element, inOrder(tensor), [](Values values) { return values[0]; });
}

} // namespace lockstep::tosa_to_linalg
