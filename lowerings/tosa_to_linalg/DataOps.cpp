// Constants and variables.

#include "lowerings/common/Resources.h"
#include "lowerings/tosa_to_linalg/Rules.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {
namespace {

/// Inlines a resource if LLVM has no raw arrays of its element type, or if it is a single value
/// that rules can then see.
ElementsAttr inlineUnlessRaw(ElementsAttr values) {
  Type element = values.getElementType();
  unsigned width = elementWidth(element);
  bool isRaw = width == 16 || width == 32 || element.isInteger(8);
  return isRaw && values.getNumElements() > 1 ? values : inlineResource(values);
}

LogicalResult lowerConstant(TosaBuilder &b) {
  auto values = cast<ElementsAttr>(b.attribute("values"));
  if (values.getElementType() != b.resultElementType())
    return b.declineType(values.getType());
  return b.finish(b.constant(inlineUnlessRaw(values)));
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
                               /*is_mutable=*/true, inlineUnlessRaw(initial),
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
