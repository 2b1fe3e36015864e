// Constants and variables.

#include "lowerings/tosa_to_linalg/Rules.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

/// Returns a resource as a dense attribute if LLVM has no raw arrays of its element type, or if
/// it is a single value that rules can then see. Returns anything else as it is.
ElementsAttr inlineResource(ElementsAttr values) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(values);
  if (!resource)
    return values;
  Type element = values.getElementType();
  unsigned width = elementWidth(element);
  size_t count = values.getNumElements();
  bool isRaw = width == 16 || width == 32 || element.isInteger(8);
  // Each element takes a whole number of bytes, least significant first.
  ArrayRef<char> bytes = resource.getData();
  size_t stride = count == 0 ? 0 : bytes.size() / count;
  if ((isRaw && count > 1) || stride * 8 < width || stride > 8)
    return values;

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

LogicalResult lowerConstant(TosaBuilder &b) {
  auto values = cast<ElementsAttr>(b.attribute("values"));
  if (values.getElementType() != b.resultElementType())
    return b.declineType(values.getType());
  return b.finish(b.constant(inlineResource(values)));
}

/// The rules of its users read the attribute.
LogicalResult lowerConstantShape(TosaBuilder &b) {
  b.rewriter.eraseOp(b.op);
  return success();
}

LogicalResult lowerIdentity(TosaBuilder &b) { return b.finish(b.input(0)); }

/// Returns the type of a variable, before or after its conversion. Returns null for any other op
/// and for a dynamic shape.
RankedTensorType variableType(Operation *symbol) {
  if (auto global = dyn_cast_if_present<ml_program::GlobalOp>(symbol))
    return dyn_cast<RankedTensorType>(global.getType());
  if (!symbol || symbol->getName().getStringRef() != "tosa.variable")
    return {};
  SmallVector<int64_t> shape(
      symbol->getAttrOfType<DenseIntElementsAttr>("var_shape").getValues<int64_t>());
  if (llvm::any_of(shape, [](int64_t size) { return size < 1; }))
    return {};
  return RankedTensorType::get(shape, symbol->getAttrOfType<TypeAttr>("type").getValue());
}

LogicalResult lowerVariable(TosaBuilder &b) {
  RankedTensorType type = variableType(b.op);
  if (!type)
    return b.decline("its shape is not static");
  if (failed(b.checkElementType(type)))
    return failure();
  // A global needs a value to be bufferized.
  Attribute declared = b.attribute("initial_value");
  auto initial = dyn_cast<ElementsAttr>(declared ? declared : b.rewriter.getZeroAttr(type));
  if (!initial || initial.getType() != type)
    return b.decline("its initial value has another type");
  ml_program::GlobalOp::create(b.rewriter, b.loc, SymbolTable::getSymbolName(b.op), type,
                               /*is_mutable=*/true, inlineResource(initial),
                               b.rewriter.getStringAttr("private"));
  return b.replace({});
}

LogicalResult lowerVariableAccess(TosaBuilder &b) {
  auto name = FlatSymbolRefAttr::get(cast<StringAttr>(b.attribute("name")));
  RankedTensorType type = variableType(SymbolTable::lookupNearestSymbolFrom(b.op, name));
  if (!type)
    return b.decline("it names no variable of a static shape");
  if (b.operands.empty()) {
    // A bufferized load aliases the global, which a later store would change.
    return b.finish(b.copy(ml_program::GlobalLoadOp::create(b.rewriter, b.loc, type, name)));
  }
  // MLIR 22 bufferizes a store as if it overwrote its operand without reading it. So it would get
  // an uninitialized buffer in place of a constant, or of a tensor that has later uses.
  Value value = b.copy(b.castTo(b.input(0), type));
  ml_program::GlobalStoreOp::create(b.rewriter, b.loc, name, value);
  return b.replace({});
}

} // namespace

Rules dataRules() {
  static const TosaRule rules[] = {
      {"tosa.const", lowerConstant},
      {"tosa.const_shape", lowerConstantShape},
      {"tosa.identity", lowerIdentity},
      {"tosa.variable", lowerVariable},
      {"tosa.variable_read", lowerVariableAccess},
      {"tosa.variable_write", lowerVariableAccess},
  };
  return rules;
}

} // namespace lockstep::tosa_to_linalg
