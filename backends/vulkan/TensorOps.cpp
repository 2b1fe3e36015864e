// The part of `Flattener` that turns ops on tensors into views and loops.
#include "backends/vulkan/Flattener.h"
#include "reference/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Adds `factor * expression` to a view over the loops. Fails unless the expression is linear.
bool accumulate(AffineExpr expression, int64_t factor, WordView &view) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression)) {
    view.offset += factor * constant.getValue();
    return true;
  }
  if (auto loop = dyn_cast<AffineDimExpr>(expression)) {
    view.strides[loop.getPosition()] += factor;
    return true;
  }
  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (expression.getKind() == AffineExprKind::Add)
    return accumulate(binary.getLHS(), factor, view) && accumulate(binary.getRHS(), factor, view);
  return expression.getKind() == AffineExprKind::Mul && isa<AffineConstantExpr>(binary.getRHS()) &&
         accumulate(binary.getLHS(), factor * cast<AffineConstantExpr>(binary.getRHS()).getValue(),
                    view);
}

/// A view whose addresses are the positions in `dimension`, if `isUsed`, and else zero.
WordView counter(ArrayRef<int64_t> sizes, size_t dimension, bool isUsed) {
  WordView view = WordView().splat(sizes);
  view.strides[dimension] = isUsed;
  return view;
}

/// Gives a view of a slice the rank of the smaller tensor that it stands for.
WordView withoutDimensions(WordView view, const llvm::SmallBitVector &dropped) {
  for (size_t dimension = view.sizes.size(); dimension-- > 0;)
    if (dropped[dimension]) {
      view.sizes.erase(&view.sizes[dimension]);
      view.strides.erase(&view.strides[dimension]);
    }
  return view;
}

} // namespace

std::optional<int64_t> Flattener::knownValue(OpFoldResult source) {
  auto value = dyn_cast<Value>(source);
  return getConstantIntValue(value ? scalars.lookup(value) : source);
}

Shape Flattener::shapeOf(ArrayRef<OpFoldResult> sizes) {
  return llvm::map_to_vector(sizes, [&](OpFoldResult size) {
    std::optional<int64_t> known = knownValue(size);
    if (!known || *known < 0)
      decline("the shape of a tensor depends on the data");
    return std::max<int64_t>(known.value_or(0), 0);
  });
}

WordView Flattener::slice(WordView view, ArrayRef<OpFoldResult> offsets,
                          ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides) {
  for (auto [offset, stride] : llvm::zip(offsets, view.strides)) {
    if (std::optional<int64_t> known = knownValue(offset)) {
      view.offset += *known * stride;
      continue;
    }
    Value distance = builder.scale(memory.toWord(scalars.lookup(cast<Value>(offset))), stride);
    view.base = view.base ? builder.add(view.base, distance) : distance;
  }
  for (auto [stride, factor] : llvm::zip(view.strides, shapeOf(strides)))
    stride *= factor;
  view.sizes = shapeOf(sizes);
  view.strides.resize(sizes.size());
  return view;
}

WordView Flattener::reshape(const WordView &view, ArrayRef<int64_t> sizes) {
  if (llvm::all_of(view.strides, [](int64_t stride) { return stride == 0; }))
    return view.splat(sizes);
  WordView dense = view.isDense() ? view : memory.clone(view);
  return WordView::dense(dense.base, dense.offset, sizes);
}

/// Fills a new tensor from a region that takes the position of each element.
WordView Flattener::generate(Region &region, ArrayRef<int64_t> sizes) {
  SmallVector<WordView> views;
  for (BlockArgument index : region.getArguments())
    views.push_back(counter(sizes, index.getArgNumber(), !index.use_empty()));
  views.push_back(memory.allocate(sizes));
  llvm::SaveAndRestore payload(isInPayload, true);
  memory.forEach(sizes, views, [&](ArrayRef<Value> at) {
    Helds indices;
    for (Value index : at.drop_back())
      indices.push_back({memory.fromWord(index, builder.getIndexType())});
    for (const Held &element : inlineRegion(region, indices))
      memory.store(at.back(), element.value);
  });
  return views.back();
}

void Flattener::declareGlobals(Block &scope) {
  for (auto global : scope.getOps<ml_program::GlobalOp>()) {
    auto type = dyn_cast<TensorType>(global.getType());
    if (!type || !type.hasStaticShape() || global.symbolKnownUseEmpty(scope.getParentOp()))
      continue;
    if (!global.getValueAttr())
      globals[global.getName()] = memory.allocate(type.getShape());
    else if (std::optional<WordView> first = memory.constant(global.getValueAttr()))
      globals[global.getName()] = memory.clone(*first);
  }
}

void Flattener::translateLinalg(linalg::LinalgOp op) {
  Shape sizes(op.getNumLoops());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  Helds operands = heldFor(op->getOperands());
  for (auto [map, operand] : llvm::zip(maps, operands))
    for (auto [expression, size] : llvm::zip(map.getResults(), operand.view.sizes))
      if (auto loop = dyn_cast<AffineDimExpr>(expression))
        sizes[loop.getPosition()] = size;

  SmallVector<WordView> views;
  for (auto [use, map, operand] : llvm::zip(op->getOpOperands(), maps, operands)) {
    if (op.isDpsInit(&use)) {
      bool keepsOld = op.payloadUsesValueFromOperand(&use) || !map.isPermutation();
      operand.view = keepsOld ? memory.clone(operand.view) : memory.allocate(operand.view.sizes);
      tensors[op.getTiedOpResult(&use)] = operand.view;
    }
    WordView &view = views.emplace_back(operand.view.splat(sizes));
    for (auto [expression, stride] : llvm::zip(map.getResults(), operand.view.strides))
      if (!accumulate(expression, stride, view))
        return decline("an indexing map is not linear");
  }
  llvm::SmallBitVector isAsked(sizes.size());
  op->walk([&](linalg::IndexOp index) {
    if (index->getParentOfType<linalg::LinalgOp>() == op)
      isAsked.set(index.getDim());
  });
  for (size_t dimension = 0; dimension < sizes.size(); ++dimension)
    views.push_back(counter(sizes, dimension, isAsked[dimension]));

  llvm::SaveAndRestore payload(isInPayload, true);
  memory.forEach(sizes, views, [&](ArrayRef<Value> at) {
    llvm::SaveAndRestore inner(position, SmallVector<Value>(at.take_back(sizes.size())));
    Helds elements;
    for (auto [argument, operand, address] : llvm::zip(op.getBlock()->getArguments(), operands, at))
      elements.push_back({operand.value || argument.use_empty()
                              ? operand.value
                              : memory.load(address, argument.getType())});
    for (auto [element, address] :
         llvm::zip(inlineRegion(op->getRegion(0), elements), at.drop_front(op.getNumDpsInputs())))
      memory.store(address, element.value);
  });
}

/// For an op like `arith.addi` on whole tensors.
void Flattener::translateElementwise(Operation *op) {
  Helds operands = heldFor(op->getOperands());
  Shape sizes = llvm::find_if(operands, [](const Held &each) { return !each.value; })->view.sizes;
  SmallVector<WordView> views;
  for (const Held &operand : operands)
    views.push_back(operand.value ? WordView().splat(sizes) : operand.view);
  for (Value result : op->getResults())
    views.push_back(tensors[result] = memory.allocate(sizes));
  memory.forEach(sizes, views, [&](ArrayRef<Value> at) {
    IRMapping elements;
    for (auto [source, operand, address] : llvm::zip(op->getOperands(), operands, at))
      elements.map(source, operand.value ? operand.value
                                         : memory.load(address, getElementTypeOrSelf(source)));
    for (auto [result, address] :
         llvm::zip(builder.clone(*op, elements)->getResults(), at.drop_front(operands.size()))) {
      result.setType(getElementTypeOrSelf(result));
      memory.store(address, result);
    }
  });
}

/// The one tensor that `op` gives, if the op is known.
std::optional<WordView> Flattener::build(Operation *op) {
  WordView first = op->getNumOperands() ? tensors.lookup(op->getOperand(0)) : WordView();
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  auto sizesOf = [&](ValueRange dynamic) {
    return shapeOf(getMixedValues(type.getShape(), dynamic, builder));
  };
  auto filled = [&](Value element, ArrayRef<int64_t> sizes) {
    WordView view = memory.allocate({});
    memory.store(memory.addressOf(view), scalars.lookup(element));
    return view.splat(sizes);
  };
  return llvm::TypeSwitch<Operation *, std::optional<WordView>>(op)
      .Case([&](arith::ConstantOp constant) { return memory.constant(constant.getValue()); })
      // Any words will do for elements that have no value.
      .Case([&](tensor::EmptyOp empty) { return WordView().splat(shapeOf(empty.getMixedSizes())); })
      .Case([&](bufferization::AllocTensorOp made) {
        return made.getCopy() ? first : WordView().splat(sizesOf(made.getDynamicSizes()));
      })
      .Case<tensor::CastOp, tensor::BitcastOp>([&](auto) { return first; })
      .Case([&](UnrealizedConversionCastOp cast) -> std::optional<WordView> {
        auto from = dyn_cast<RankedTensorType>(
            cast->getNumOperands() == 1 ? cast.getOperand(0).getType() : type.getElementType());
        if (!from || from.getShape() != type.getShape() || !from.getElementType().isInteger() ||
            !type.getElementType().isInteger(from.getElementTypeBitWidth()))
          return std::nullopt;
        return first;
      })
      .Case([&](tensor::SplatOp splat) {
        return filled(splat.getInput(), sizesOf(splat.getDynamicSizes()));
      })
      .Case([&](linalg::FillOp fill) {
        return filled(fill.value(), tensors.lookup(fill.output()).sizes);
      })
      .Case([&](tensor::FromElementsOp list) {
        WordView view = memory.allocate(type.getShape());
        for (auto [at, element] : llvm::enumerate(list.getElements()))
          memory.store(builder.add(view.base, view.offset + at), scalars.lookup(element));
        return view;
      })
      .Case([&](tensor::GenerateOp made) {
        return generate(made.getBody(), sizesOf(made.getDynamicExtents()));
      })
      .Case([&](tensor::CollapseShapeOp collapse) {
        Shape sizes;
        for (const ReassociationIndices &group : collapse.getReassociationIndices())
          sizes.push_back(
              llvm::product_of(ArrayRef(first.sizes).slice(group.front(), group.size())));
        return reshape(first, sizes);
      })
      .Case([&](tensor::ExpandShapeOp expand) {
        return reshape(first, shapeOf(expand.getMixedOutputShape()));
      })
      .Case([&](tensor::ExtractSliceOp part) {
        return withoutDimensions(
            slice(first, part.getMixedOffsets(), part.getMixedSizes(), part.getMixedStrides()),
            part.getDroppedDims());
      })
      .Case([&](tensor::InsertSliceOp part) {
        WordView whole = memory.clone(tensors.lookup(part.getDest()));
        memory.copy(first, withoutDimensions(slice(whole, part.getMixedOffsets(),
                                                   part.getMixedSizes(), part.getMixedStrides()),
                                             part.getDroppedDims()));
        return whole;
      })
      .Case([&](tensor::InsertOp insert) {
        WordView whole = memory.clone(tensors.lookup(insert.getDest()));
        Value address = memory.addressOf(slice(whole, getAsOpFoldResult(insert.getIndices())));
        memory.store(address, scalars.lookup(insert.getScalar()));
        return whole;
      })
      .Case([&](tensor::PadOp pad) {
        Shape sizes = first.sizes;
        for (auto [size, low, high] :
             llvm::zip(sizes, shapeOf(pad.getMixedLowPad()), shapeOf(pad.getMixedHighPad())))
          size += low + high;
        WordView whole = generate(pad.getRegion(), sizes);
        WordView inner = slice(whole, pad.getMixedLowPad());
        memory.copy(first, {inner.base, inner.offset, first.sizes, whole.strides});
        return whole;
      })
      .Case([&](tensor::ConcatOp concat) {
        Helds parts = heldFor(concat.getInputs());
        uint64_t axis = concat.getDim();
        for (const Held &part : llvm::drop_begin(parts))
          first.sizes[axis] += part.view.sizes[axis];
        WordView whole = memory.allocate(first.sizes);
        WordView rest = whole;
        for (const Held &part : parts) {
          memory.copy(part.view, rest);
          rest.offset += part.view.sizes[axis] * whole.strides[axis];
        }
        return whole;
      })
      .Case([&](ml_program::GlobalLoadOp load) -> std::optional<WordView> {
        auto global = globals.find(load.getGlobal().getLeafReference());
        return global == globals.end() ? std::nullopt : std::optional(memory.clone(global->second));
      })
      .Default([](Operation *) { return std::nullopt; });
}

void Flattener::translateTensor(Operation *op) {
  for (Type type : op->getResultTypes())
    if (auto tensor = dyn_cast<TensorType>(type))
      if (!tensor.hasRank() || cast<RankedTensorType>(type).getEncoding() ||
          !fitsWord(tensor.getElementType()))
        return decline("a shader cannot hold " + toText(tensor.getElementType()) +
                       (fitsWord(tensor.getElementType()) ? " in sparse or unranked tensors"
                                                          : " among tensors"));
  WordView first = op->getNumOperands() ? tensors.lookup(op->getOperand(0)) : WordView();
  auto loops = dyn_cast<linalg::LinalgOp>(op);
  auto fill = dyn_cast<linalg::FillOp>(op);
  if (loops && loops.hasPureTensorSemantics() &&
      !(fill && fill.value().getType() == getElementTypeOrSelf(fill.output())))
    return translateLinalg(loops);
  if (OpTrait::hasElementwiseMappableTraits(op) && op->getName().getDialectNamespace() != "tosa")
    return translateElementwise(op);
  if (auto extract = dyn_cast<tensor::ExtractOp>(op)) {
    Value address = memory.addressOf(slice(first, getAsOpFoldResult(extract.getIndices())));
    return scalars.map(extract.getResult(), memory.load(address, extract.getType()));
  }
  if (auto dim = dyn_cast<tensor::DimOp>(op))
    if (uint64_t axis = knownValue(dim.getIndex()).value_or(-1); axis < first.sizes.size())
      return scalars.map(dim.getResult(),
                         arith::ConstantIndexOp::create(builder, first.sizes[axis]).getResult());
  if (auto store = dyn_cast<ml_program::GlobalStoreOp>(op))
    if (auto global = globals.find(store.getGlobal().getLeafReference()); global != globals.end())
      return memory.copy(first, global->second);
  if (op->getNumResults() == 1 && isa<TensorType>(op->getResult(0).getType()))
    if (std::optional<WordView> view = build(op))
      return define(op->getResults(), Held{.view = *view});
  decline("'" + op->getName().getStringRef() + "' cannot be finished to SPIR-V");
}

} // namespace lockstep
