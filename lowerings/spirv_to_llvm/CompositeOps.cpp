// Constants, and the ops that build composites and take them apart.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "lowerings/spirv_to_llvm/Types.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

/// Appends the scalars of a constant in order, however its attributes nest.
LogicalResult flatten(Attribute value, SmallVectorImpl<Attribute> &scalars) {
  if (auto array = dyn_cast<ArrayAttr>(value))
    return success(llvm::all_of(
        array, [&](Attribute element) { return succeeded(flatten(element, scalars)); }));
  if (auto dense = dyn_cast<DenseElementsAttr>(value))
    llvm::append_range(scalars, dense.getValues<Attribute>());
  else if (isa<IntegerAttr, FloatAttr>(value))
    scalars.push_back(value);
  else
    return failure();
  return success();
}

int64_t scalarCount(Type type) {
  if (!isComposite(type))
    return 1;
  int64_t count = 0;
  for (int64_t index = 0; index < componentCount(type); ++index)
    count += scalarCount(componentType(type, index));
  return count;
}

/// Builds a constant of `type` from the first of `scalars`, and drops those.
Value takeConstant(LLVMBuilder &b, Type type, ArrayRef<Attribute> &scalars) {
  auto takeScalar = [&](Type scalarType) -> Attribute {
    Attribute scalar = scalars.consume_front();
    auto integer = dyn_cast<IntegerAttr>(scalar);
    return integer ? IntegerAttr::get(scalarType, integer.getValue()) : scalar;
  };
  if (!isComposite(type))
    return b.constant(type, takeScalar(type));

  if (auto vector = dyn_cast<VectorType>(type)) {
    SmallVector<Attribute> lanes(vector.getNumElements());
    for (Attribute &lane : lanes)
      lane = takeScalar(vector.getElementType());
    return b.constant(type, DenseElementsAttr::get(vector, lanes));
  }
  SmallVector<Value> components;
  for (int64_t index = 0; index < componentCount(type); ++index)
    components.push_back(takeConstant(b, componentType(type, index), scalars));
  return b.join(type, components);
}

LogicalResult lowerConstant(LLVMBuilder &b) {
  SmallVector<Attribute> scalars;
  if (failed(flatten(cast<spirv::ConstantOp>(b.op).getValue(), scalars)) ||
      std::ssize(scalars) != scalarCount(b.resultType()))
    return b.decline("the value must list each of its scalars");
  ArrayRef<Attribute> remaining = scalars;
  return b.replace(takeConstant(b, b.resultType(), remaining));
}

/// Freezing gives one value to all uses, which the expansions that read an operand twice rely on.
LogicalResult lowerUndef(LLVMBuilder &b) {
  return b.replace(b.apply<LLVM::FreezeOp>(b.emit<LLVM::UndefOp>(b.resultType(), {})));
}

LogicalResult lowerConstruct(LLVMBuilder &b) {
  if (!isa<VectorType>(b.resultType()))
    return b.replace(b.join(b.resultType(), b.operands));
  // A vector may be made of shorter vectors.
  SmallVector<Value> lanes;
  for (Value operand : b.operands)
    lanes.append(b.split(operand));
  return b.replace(b.join(b.resultType(), lanes));
}

int64_t toIndex(Attribute index) { return cast<IntegerAttr>(index).getInt(); }

LogicalResult lowerExtract(LLVMBuilder &b) {
  Value value = b.operands[0];
  for (Attribute index : cast<spirv::CompositeExtractOp>(b.op).getIndices())
    value = b.extract(value, toIndex(index));
  return b.replace(value);
}

Value insertAt(LLVMBuilder &b, Value composite, ArrayRef<Attribute> path, Value object) {
  int64_t index = toIndex(path.front());
  if (path.size() > 1)
    object = insertAt(b, b.extract(composite, index), path.drop_front(), object);
  return b.insert(composite, index, object);
}

LogicalResult lowerInsert(LLVMBuilder &b) {
  ArrayAttr path = cast<spirv::CompositeInsertOp>(b.op).getIndices();
  return b.replace(insertAt(b, b.operands[1], path.getValue(), b.operands[0]));
}

LogicalResult lowerShuffle(LLVMBuilder &b) {
  SmallVector<int32_t> mask;
  for (Attribute index : cast<spirv::VectorShuffleOp>(b.op).getComponents())
    mask.push_back(toIndex(index));
  Value first = b.operands[0];
  Value second = b.operands[1];

  // LLVM's shuffle takes two vectors of one length, and makes an undefined lane poison.
  if (first.getType() == second.getType() && !llvm::is_contained(mask, -1))
    return b.replace(
        LLVM::ShuffleVectorOp::create(b.rewriter, b.loc, first, second, mask).getRes());
  int64_t firstCount = componentCount(first.getType());
  SmallVector<Value> lanes;
  for (int32_t index : mask) {
    if (index < 0)
      lanes.push_back(b.emit<LLVM::ZeroOp>(componentType(first.getType(), 0), {}));
    else if (index < firstCount)
      lanes.push_back(b.extract(first, index));
    else
      lanes.push_back(b.extract(second, index - firstCount));
  }
  return b.replace(b.join(b.resultType(), lanes));
}

constexpr LLVMRule rules[] = {
    {"spirv.Constant", lowerConstant},
    {"spirv.Undef", lowerUndef},
    {"spirv.CompositeConstruct", lowerConstruct},
    {"spirv.CompositeExtract", lowerExtract},
    {"spirv.CompositeInsert", lowerInsert},
    {"spirv.VectorExtractDynamic", lowerDirectly, "llvm.extractelement"},
    {"spirv.VectorInsertDynamic", lowerDirectly, "llvm.insertelement"},
    {"spirv.VectorShuffle", lowerShuffle},
};

} // namespace

Rules compositeRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
