#include "lowerings/common/Rule.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lockstep {

Type withElementType(Type shape, Type element) {
  if (auto vector = dyn_cast<VectorType>(shape))
    return vector.clone(element);
  return element;
}

unsigned elementWidth(Type type) { return getElementTypeOrSelf(type).getIntOrFloatBitWidth(); }

Type RuleBuilder::resultType(unsigned index) const {
  return converter.convertType(op->getResult(index).getType());
}

Type RuleBuilder::intType(Type shape, unsigned width) const {
  return withElementType(shape, rewriter.getIntegerType(width));
}

Value RuleBuilder::emit(StringRef name, Type type, Values inputs,
                        ArrayRef<NamedAttribute> attributes) {
  OperationState state(loc, name, inputs, type, attributes);
  return rewriter.create(state)->getResult(0);
}

Value RuleBuilder::apply(StringRef name, Values inputs) {
  return emit(name, inputs.front().getType(), inputs);
}

LogicalResult RuleBuilder::replace(Values results) {
  rewriter.replaceOp(op, results);
  return success();
}

LogicalResult RuleBuilder::decline(const Twine &reason) const {
  // A release build of MLIR drops what `notifyMatchFailure` is told, so call the callback directly.
  auto notify = rewriter.getConfig().notifyCallback;
  if (!notify)
    return rewriter.notifyMatchFailure(op, reason);
  Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
  diagnostic << "cannot convert '" << op->getName() << "': " << reason;
  notify(diagnostic);
  return failure();
}

LogicalResult RuleBuilder::declineType(Type type) const {
  return decline(llvm::formatv("unsupported type {0}", type));
}

Attribute RuleBuilder::splatAttr(Type type, Attribute scalar) {
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(vector, scalar);
  return scalar;
}

Attribute RuleBuilder::intAttr(Type type, int64_t value) {
  APInt bits = APInt(64, value).sextOrTrunc(elementWidth(type));
  return splatAttr(type, IntegerAttr::get(getElementTypeOrSelf(type), bits));
}

Attribute RuleBuilder::floatAttr(Type type, double value) {
  return splatAttr(type, FloatAttr::get(getElementTypeOrSelf(type), value));
}

} // namespace lockstep
