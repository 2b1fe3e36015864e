#include "lowerings/spirv_tosa/Conversions.h"

#include "lowerings/spirv_tosa/Ops.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep::spirv_tosa {

void CounterpartPass::getDependentDialects(DialectRegistry &registry) const {
  registry
      .insert<func::FuncDialect, spirv::SPIRVDialect, tensor::TensorDialect, tosa::TosaDialect>();
  registerSpirvTosaOps(registry);
}

/// The names differ only in case and underscores, as `spirv.Tosa.AvgPool2D` and `tosa.avg_pool2d`.
LogicalResult CounterpartPass::initialize(MLIRContext *context) {
  llvm::StringMap<OperationName> byLetters;
  for (OperationName name : context->getRegisteredOperations())
    if (name.getDialectNamespace() == "tosa")
      byLetters.try_emplace(llvm::join(llvm::split(name.getStringRef(), '_'), ""), name);
  for (OperationName name : context->getRegisteredOperations()) {
    if (!name.getStringRef().starts_with("spirv.Tosa."))
      continue;
    OperationName source = byLetters.at(name.stripDialect().lower());
    spirvNames.try_emplace(source, name);
    tosaNames.try_emplace(name, source);
  }
  return success();
}

LogicalResult decline(Operation *op, const Twine &reason) {
  return emitError(op->getLoc()) << "cannot convert '" << op->getName() << "': " << reason;
}

DenseElementsAttr retype(DenseElementsAttr values, ShapedType type) {
  if (values.getElementType() == type.getElementType())
    return values.reshape(type);
  unsigned width = type.getElementTypeBitWidth();
  bool fits = true;
  DenseElementsAttr resized = values.mapValues(type.getElementType(), [&](const APInt &value) {
    fits &= value.isSignedIntN(width);
    return value.sextOrTrunc(width);
  });
  return fits ? resized.reshape(type) : nullptr;
}

SmallVector<NamedAttrList> portableAttributes(ArrayAttr all, size_t count) {
  SmallVector<NamedAttrList> lists(count);
  for (size_t index = 0; all && index < count; ++index)
    for (NamedAttribute attribute : cast<DictionaryAttr>(all[index]))
      if (!attribute.getName().strref().starts_with("spirv."))
        lists[index].push_back(attribute);
  return lists;
}

} // namespace lockstep::spirv_tosa
