#include "reference/tosa/Dialect.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace lockstep::tosaops {

std::optional<size_t> shapeLength(Type type) {
  if (auto shape = dyn_cast<tosa::shapeType>(type))
    return shape.getRank();
  return std::nullopt;
}

StringRef modeOf(Operation *op, StringRef attribute) {
  Attribute value = op->getInherentAttr(attribute).value_or(nullptr);
  if (auto mode = dyn_cast_or_null<tosa::ResizeModeAttr>(value))
    return stringifyEnum(mode.getValue());
  if (auto mode = dyn_cast_or_null<tosa::RoundingModeAttr>(value))
    return stringifyEnum(mode.getValue());
  if (auto mode = dyn_cast_or_null<tosa::NanPropagationModeAttr>(value))
    return stringifyEnum(mode.getValue());
  return {};
}

} // namespace lockstep::tosaops
