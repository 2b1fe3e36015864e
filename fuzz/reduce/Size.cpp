#include "fuzz/reduce/Size.h"

#include "backends/Inspect.h"
#include "fuzz/Steering.h"
#include "fuzz/reduce/Constants.h"
#include "lowerings/common/Resources.h"
#include "reference/Values.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

enum Tier { Ops, Structure, Kinds, Sizes, Attributes, Inputs };

uint64_t oddityOf(sparse_tensor::SparseTensorEncodingAttr encoding) {
  uint64_t oddity = 1 + (encoding.getPosWidth() != 0) + (encoding.getCrdWidth() != 0);
  for (sparse_tensor::LevelType level : encoding.getLvlTypes())
    oddity += isDenseLT(level) ? 0 : level == sparse_tensor::LevelFormat::Compressed ? 1 : 8;
  return oddity + (encoding.isIdentity() ? 0 : 8);
}

/// How far `type` is from a 32-bit scalar, or a static tensor of those.
uint64_t oddityOf(Type type, const Target &target) {
  uint64_t oddity = isa<VectorType>(type);
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    oddity += tensor.getNumDynamicDims();
  if (auto encoding = sparse_tensor::getSparseTensorEncoding(type))
    oddity += oddityOf(encoding);
  Type element = getElementTypeOrSelf(type);
  if (element.isSignlessInteger(32) || element.isF32() || !element.isIntOrIndexOrFloat())
    return oddity;
  bool isUsual = element.isSignlessInteger(8) || element.isSignlessInteger(64) || element.isF64();
  return oddity +
         (isUsual                         ? 1
          : element.isSignlessInteger(16) ? 2
                                          : 3) +
         (target.lacks(element) ? 4 : 0);
}

uint64_t extentOf(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  uint64_t extent = 0;
  for (int64_t size : shaped &&shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>())
    extent += std::max<int64_t>(size, 1);
  return extent;
}

} // namespace

uint64_t weightOf(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    APInt bits = integer.getValue();
    return bits.isZero() || bits.isOne() ? bits.getZExtValue() : 1 + bits.getSignificantBits();
  }
  if (auto real = dyn_cast<FloatAttr>(attribute)) {
    APFloat value = real.getValue();
    uint64_t rank = value.isZero()                       ? 0
                    : llvm::abs(value).isExactlyValue(1) ? 1
                    : value.isInteger()                  ? 2
                                                         : 3;
    return 2 * rank + value.isNegative();
  }
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    if (Attribute inlined = inlineResource(resource); inlined != attribute)
      return 1 + weightOf(inlined);
  uint64_t weight = 0;
  if (isa<ElementsAttr>(attribute)) {
    for (Attribute scalar : scalarsOf(attribute))
      weight += weightOf(scalar);
    return weight *
           (cast<ElementsAttr>(attribute).isSplat() ? cast<ElementsAttr>(attribute).size() : 1);
  }
  if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute)) {
    for (int64_t each : list.asArrayRef())
      weight += llvm::bit_width(uint64_t(each));
    return weight;
  }
  return toText(attribute).size();
}

Size sizeOf(const Program &program) {
  Size size{};
  Target target(*program.module);
  DenseMap<Attribute, uint64_t> weights;
  size[Structure] = program.function().getNumResults();
  program.module.get()->walk([&](Operation *op) {
    size[Ops] += isComputation(op) ? 2 : 1;
    size[Structure] += op->getNumOperands() + op->getNumSuccessors();
    if (op != *program.module && isInKernel(op))
      size[Kinds] += !op->getName().getStringRef().starts_with("arith.add");
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      if (attribute.getName() == "arg_attrs" || isa<TypeAttr>(attribute.getValue()))
        continue;
      auto [known, isNew] = weights.try_emplace(attribute.getValue());
      size[Attributes] +=
          isNew ? known->second = 1 + weightOf(attribute.getValue()) : known->second;
    }
  });
  forEachValue(program, [&](Value value) {
    size[Kinds] += oddityOf(value.getType(), target);
    size[Sizes] += extentOf(value.getType());
  });
  for (const Holder &input : inputsOf(program)) {
    if (auto typed = dyn_cast<TypedAttr>(input.get()))
      size[Sizes] += extentOf(typed.getType());
    size[Inputs] += weightOf(input.get());
  }
  return size;
}

} // namespace lockstep
