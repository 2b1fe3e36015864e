// Constants whose elements lie outside the IR.
#pragma once

#include "mlir/IR/BuiltinAttributeInterfaces.h"

namespace lockstep {

/// Returns a `dense_resource` of integers or floats as a dense attribute. Returns anything else as
/// it is, also a resource whose data is missing.
mlir::ElementsAttr inlineResource(mlir::ElementsAttr values);

} // namespace lockstep
