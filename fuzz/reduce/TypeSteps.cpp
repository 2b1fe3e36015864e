// Steps that make types plainer and smaller.
#include "backends/Inspect.h"
#include "fuzz/reduce/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

#include <set>

using namespace mlir;
using sparse_tensor::SparseTensorEncodingAttr;

namespace lockstep {
namespace {

/// Gives what a type, or a type within another, becomes; or null if it stays.
using Conversion = std::function<Type(Type)>;

/// The types of the values, and those of the inputs, which give dynamic dimensions their sizes.
SetVector<Type> typesOf(const Program &program) {
  SetVector<Type> types;
  forEachValue(program, [&](Value value) { types.insert(value.getType()); });
  for (const Holder &input : inputsOf(program))
    if (auto typed = dyn_cast<TypedAttr>(input.get()))
      types.insert(typed.getType());
  return types;
}

Attribute convertScalar(Attribute scalar, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(scalar))
    return IntegerAttr::get(
        type, integer.getValue().sextOrTrunc(type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
  APFloat value = cast<FloatAttr>(scalar).getValue();
  bool isInexact = false;
  value.convert(cast<FloatType>(type).getFloatSemantics(), APFloat::rmNearestTiesToEven,
                &isInexact);
  return FloatAttr::get(type, value);
}

/// The leading corner of `value`, as a value of `type`; or null.
Attribute fit(TypedAttr value, Type type) {
  SmallVector<Attribute> scalars = scalarsOf(value);
  if (scalars.empty())
    return {};
  auto to = dyn_cast<ShapedType>(type);
  SmallVector<Attribute> kept = {scalars.front()};
  if (to && scalars.size() > 1) {
    SmallVector<int64_t> from = computeStrides(cast<ShapedType>(value.getType()).getShape());
    SmallVector<int64_t> strides = computeStrides(to.getShape());
    for (int64_t index = 1; index < to.getNumElements(); ++index)
      kept.push_back(
          scalars[linearize(delinearize(index, strides), ArrayRef(from).take_back(to.getRank()))]);
  }
  for (Attribute &scalar : kept)
    scalar = convertScalar(scalar, getElementTypeOrSelf(type));
  return fromScalars(type, kept);
}

/// Converts every type of the program, and fits constants and inputs to theirs.
Edit retyping(Conversion conversion) {
  return [conversion = std::move(conversion)](Draft &draft) {
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](Type type) -> std::optional<std::pair<Type, WalkResult>> {
      Type converted = conversion(type);
      return converted ? std::optional(std::pair(converted, WalkResult::skip())) : std::nullopt;
    });
    SmallVector<Holder> holders = constantsOf(draft.program);
    holders.append(inputsOf(draft.program));
    for (const Holder &holder : holders) {
      auto value = dyn_cast<TypedAttr>(holder.get());
      if (!value || replacer.replace(value.getType()) == value.getType())
        continue;
      Attribute fitted = fit(value, replacer.replace(value.getType()));
      if (!fitted && !holder.argument)
        return false;
      holder.set(fitted);
    }
    for (auto [index, type] : llvm::enumerate(draft.function.getArgumentTypes()))
      if (auto shape = draft.function.getArgAttrOfType<DenseI64ArrayAttr>(index, hints::shape))
        if (auto tensor = dyn_cast<RankedTensorType>(type);
            tensor && tensor.getRank() == shape.size())
          draft.function.setArgAttr(
              index, hints::shape,
              DenseI64ArrayAttr::get(
                  type.getContext(),
                  cast<ShapedType>(replacer.replace(tensor.clone(shape.asArrayRef()))).getShape()));
    forEachValue(draft.program,
                 [&](Value value) { value.setType(replacer.replace(value.getType())); });
    forEachOp(draft.program, [&](Operation *op) {
      for (NamedAttribute attribute : op->getAttrDictionary())
        if (isa<TypeAttr>(attribute.getValue()))
          op->setAttr(attribute.getName(), replacer.replace(attribute.getValue()));
    });
    return true;
  };
}

Edit replacing(Type from, Type to) {
  return retyping([=](Type type) { return type == from ? to : nullptr; });
}

Edits scalarize(const Program &) {
  return {retyping(
      [](Type type) { return isa<VectorType>(type) ? getElementTypeOrSelf(type) : nullptr; })};
}

Edits plainerElements(const Program &program) {
  SetVector<Type> elements;
  for (Type type : typesOf(program))
    elements.insert(getElementTypeOrSelf(type));
  Builder builder(program.module.get().getContext());
  Edits edits;
  for (Type element : elements) {
    if (element.isIntOrIndex())
      for (unsigned width : {32, 8, 64, 16})
        edits.push_back(replacing(element, builder.getIntegerType(width)));
    else if (isa<FloatType>(element))
      for (Type plain : {builder.getF32Type(), builder.getF64Type()})
        edits.push_back(replacing(element, plain));
  }
  return edits;
}

/// Tensors of `index` hold shapes, and have no sizes of their own to shrink.
ShapedType asData(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return isa<VectorType, RankedTensorType>(type) &&
                 (isa<VectorType>(type) || !shaped.getElementType().isIndex())
             ? shaped
             : nullptr;
}

/// Changes a size wherever it stands, or only on one axis, counted from the last.
Edit resizing(int64_t from, int64_t to, std::optional<int64_t> axis, bool inShapeConstants) {
  Edit types = retyping([=](Type type) -> Type {
    ShapedType data = asData(type);
    if (!data)
      return {};
    SmallVector<int64_t> shape(data.getShape());
    for (auto [position, size] : llvm::enumerate(llvm::reverse(shape)))
      if (size == from && axis.value_or(position) == int64_t(position))
        size = to;
    return data.clone(shape);
  });
  return [=](Draft &draft) {
    bool isChanged = !inShapeConstants;
    for (const Holder &holder : constantsOf(draft.program)) {
      auto sizes = dyn_cast<DenseIntElementsAttr>(holder.get());
      if (!inShapeConstants || !sizes || asData(sizes.getType()))
        continue;
      holder.set(sizes.mapValues(sizes.getElementType(), [&](const APInt &size) {
        return size == from ? APInt(size.getBitWidth(), to) : size;
      }));
      isChanged |= holder.get() != sizes;
    }
    return isChanged && types(draft);
  };
}

Edits smallerSizes(const Program &program) {
  /// Past this, sizes go down by a quarter at least.
  constexpr int64_t largestTriedByOne = 32;
  std::map<int64_t, std::set<std::optional<int64_t>>, std::greater<>> axesBySize;
  for (Type type : typesOf(program))
    if (ShapedType data = asData(type))
      for (auto [axis, size] : llvm::enumerate(llvm::reverse(data.getShape())))
        if (size > 1)
          axesBySize[size].insert(axis);
  Edits edits;
  for (auto &[size, axes] : axesBySize) {
    if (axes.size() > 1)
      axes.insert(std::nullopt);
    std::set<int64_t> smaller = {1, std::min<int64_t>(2, size - 1), size / 2,
                                 size > largestTriedByOne ? size - size / 4 : size - 1};
    for (int64_t to : smaller)
      for (std::optional<int64_t> axis : axes)
        for (bool inShapeConstants : {false, true})
          edits.push_back(resizing(size, to, axis, inShapeConstants));
  }
  return edits;
}

/// Takes the leading axis from the tensors of the highest rank, if it has one element in each.
Edits lowerRank(const Program &program) {
  int64_t rank = 0;
  for (Type type : typesOf(program))
    if (isa<RankedTensorType>(type) && asData(type))
      rank = std::max(rank, asData(type).getRank());
  return {retyping([rank](Type type) -> Type {
    auto tensor = dyn_cast_or_null<RankedTensorType>(asData(type));
    return tensor && rank > 0 && tensor.getRank() == rank && tensor.getDimSize(0) == 1 &&
                   !tensor.getEncoding()
               ? tensor.clone(tensor.getShape().drop_front())
               : nullptr;
  })};
}

Edits staticShapes(const Program &program) {
  Edits edits;
  forEachValue(program, [&](Value value) {
    auto tensor = dyn_cast<RankedTensorType>(value.getType());
    if (!tensor || tensor.hasStaticShape())
      return;
    edits.emplace_back([value, tensor](Draft &draft) {
      Attribute known = draft.trace.valueOf(value);
      if (auto argument = dyn_cast<BlockArgument>(draft[value]);
          !known && argument && argument.getOwner() == &draft.function.front())
        known = draft.function.getArgAttr(argument.getArgNumber(), hints::input);
      auto elements = dyn_cast_or_null<ElementsAttr>(known);
      if (!elements)
        return false;
      draft[value].setType(tensor.clone(elements.getShapedType().getShape()));
      draft.updateSignature();
      return true;
    });
  });
  return edits;
}

/// No encoding, and then ever more of what this one has.
SmallVector<Attribute> plainerThan(SparseTensorEncodingAttr encoding) {
  using sparse_tensor::LevelFormat;
  auto plain = [&](LevelFormat outer, LevelFormat last, unsigned positions, unsigned coordinates) {
    SmallVector<sparse_tensor::LevelType> levels(encoding.getDimRank(), outer);
    levels.back() = last;
    return SparseTensorEncodingAttr::get(encoding.getContext(), levels, {}, {}, positions,
                                         coordinates);
  };
  return {nullptr,
          plain(LevelFormat::Dense, LevelFormat::Dense, 0, 0),
          plain(LevelFormat::Dense, LevelFormat::Compressed, 0, 0),
          plain(LevelFormat::Compressed, LevelFormat::Compressed, 0, 0),
          plain(LevelFormat::Dense, LevelFormat::Compressed, encoding.getPosWidth(),
                encoding.getCrdWidth()),
          encoding.withoutBitWidths()};
}

Edits plainerEncodings(const Program &program) {
  Edits edits;
  SetVector<Type> seen;
  forEachValue(program, [&](Value value) {
    SparseTensorEncodingAttr encoding = sparse_tensor::getSparseTensorEncoding(value.getType());
    if (!encoding)
      return;
    auto tensor = cast<RankedTensorType>(value.getType());
    bool isFirst = seen.insert(tensor);
    for (Attribute plain : plainerThan(encoding)) {
      Type type = tensor.cloneWithEncoding(plain);
      edits.emplace_back([=](Draft &draft) {
        draft[value].setType(type);
        draft.updateSignature();
        return true;
      });
      if (isFirst)
        edits.push_back(replacing(tensor, type));
    }
  });
  return edits;
}

/// In a kernel, an op that could as well be an addition is not what the fault is about.
Edits useAdditions(const Program &program) {
  Edits edits;
  forEachOp(program, [&](Operation *op) {
    if (!isInKernel(op) || op->getNumOperands() != 2 || op->getNumResults() != 1 ||
        !op->hasTrait<OpTrait::SameOperandsAndResultType>())
      return;
    edits.emplace_back([op](Draft &draft) {
      Operation *old = draft[op];
      OpBuilder builder(old);
      builder.getContext()->loadDialect<arith::ArithDialect>();
      bool isFloat = isa<FloatType>(old->getResult(0).getType());
      old->replaceAllUsesWith(builder.create(
          old->getLoc(), builder.getStringAttr(isFloat ? "arith.addf" : "arith.addi"),
          old->getOperands(), old->getResultTypes()));
      old->erase();
      return true;
    });
  });
  return edits;
}

} // namespace

ArrayRef<Step> typeSteps() {
  static constexpr std::array steps = {
      Step{scalarize}, Step{staticShapes, /*combines=*/true}, Step{plainerEncodings},
      Step{useAdditions, /*combines=*/true},
      Step{plainerElements, /*combines=*/false, /*keepsInput=*/true}};
  return steps;
}

ArrayRef<Step> shapeSteps() {
  static constexpr std::array steps = {Step{smallerSizes}, Step{lowerRank}};
  return steps;
}

} // namespace lockstep
