// Constants whose elements lie outside the IR, as the weights of an imported model do.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"

namespace lockstep {

/// `values` as a `dense_resource`, which is named after its bytes. The elements must not be of
/// `index`, whose width is open.
mlir::DenseResourceElementsAttr toResource(mlir::DenseElementsAttr values);

} // namespace lockstep
