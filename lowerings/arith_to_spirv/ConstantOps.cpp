// Scalar, vector and tensor constants. A tensor becomes a flat array.

#include "lowerings/arith_to_spirv/Rules.h"
#include "lowerings/common/Resources.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

APInt scalarBits(Attribute scalar) {
  auto number = dyn_cast<FloatAttr>(scalar);
  return number ? number.getValue().bitcastToAPInt() : cast<IntegerAttr>(scalar).getValue();
}

/// Returns the bits of each element, or of just one if all are the same; none if it cannot tell.
SmallVector<APInt> bitPatterns(Attribute value) {
  if (isa<IntegerAttr, FloatAttr>(value))
    return {scalarBits(value)};
  if (auto elements = dyn_cast<ElementsAttr>(value))
    value = inlineResource(elements);
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense)
    return {};
  if (dense.isSplat())
    return {scalarBits(dense.getSplatValue<Attribute>())};
  return llvm::map_to_vector(dense.getValues<Attribute>(), scalarBits);
}

/// Returns the scalar of type `element` that represents the one of type `source` with `bits`.
Attribute represent(const APInt &bits, Type source, Type element) {
  if (element.isInteger())
    return IntegerAttr::get(element, bits.sextOrTrunc(elementWidth(element)));
  APFloat value(cast<FloatType>(source).getFloatSemantics(), bits);
  const llvm::fltSemantics &semantics = cast<FloatType>(element).getFloatSemantics();
  bool isSignaling = value.isSignaling();
  bool losesInfo = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  if (isSignaling) {
    // The conversion has set the quiet bit, which a later bit cast would show.
    APInt wide = value.bitcastToAPInt();
    wide.clearBit(APFloat::semanticsPrecision(semantics) - 2);
    value = APFloat(semantics, wide);
  }
  return FloatAttr::get(element, value);
}

LogicalResult lowerConstant(SPIRVBuilder &b) {
  return replaceByConstant(b, cast<arith::ConstantOp>(b.op).getValue());
}

constexpr SPIRVRule rules[] = {{"arith.constant", lowerConstant}};

} // namespace

LogicalResult replaceByConstant(SPIRVBuilder &b, Attribute value) {
  SmallVector<APInt> patterns = bitPatterns(value);
  if (patterns.empty())
    return b.decline("the value must be a scalar or dense elements");
  Type type = b.resultType();
  auto array = dyn_cast<spirv::ArrayType>(type);
  Type element = array ? array.getElementType() : getElementTypeOrSelf(type);
  Type source = getElementTypeOrSelf(b.op->getResult(0));

  SmallVector<Attribute> scalars;
  for (const APInt &bits : patterns) {
    if (!bits.isSignedIntN(elementWidth(element)) && !bits.isIntN(elementWidth(element)))
      return b.decline("the value does not fit the index type of the target");
    scalars.push_back(represent(bits, source, element));
  }
  if (auto vector = dyn_cast<VectorType>(type))
    return b.replace(b.constant(type, DenseElementsAttr::get(vector, scalars)));
  if (array && array.getNumElements() > 1) {
    auto flat = RankedTensorType::get(array.getNumElements(), element);
    return b.replace(b.constant(type, DenseElementsAttr::get(flat, scalars)));
  }
  Value scalar = b.constant(element, scalars.front());
  return b.replace(array ? b.emit<spirv::CompositeConstructOp>(type, scalar) : scalar);
}

Rules constantRules() { return rules; }

} // namespace lockstep::arith_to_spirv
