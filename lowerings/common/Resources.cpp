#include "lowerings/common/Resources.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

ElementsAttr lockstep::inlineResource(ElementsAttr values) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(values);
  Type element = values.getElementType();
  if (!resource || !element.isIntOrFloat())
    return values;
  unsigned width = element.getIntOrFloatBitWidth();
  size_t count = values.getNumElements();
  // Each element takes a whole number of bytes, least significant first.
  ArrayRef<char> bytes = resource.getData();
  size_t stride = count == 0 ? 0 : bytes.size() / count;
  if (stride * 8 < width || stride > 8)
    return values;
  if (stride * 8 == width && bytes.size() == count * stride)
    return DenseElementsAttr::getFromRawBuffer(values.getShapedType(), bytes);

  SmallVector<APInt> elements;
  for (size_t position : llvm::seq(count)) {
    uint64_t bits = 0;
    for (char byte : llvm::reverse(bytes.slice(position * stride, stride)))
      bits = bits << 8 | static_cast<uint8_t>(byte);
    elements.push_back(width == 1 ? APInt(1, bits != 0) : APInt(64, bits).trunc(width));
  }
  ShapedType type = values.getShapedType().clone(IntegerType::get(element.getContext(), width));
  return DenseElementsAttr::get(type, elements).bitcast(element);
}
