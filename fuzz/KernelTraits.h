// Sorts `linalg` kernels over sparse tensors into kinds, as names sort other ops.
#pragma once

#include "mlir/IR/Operation.h"

namespace lockstep {

/// A bit for each way in which a kernel differs from a plain map over a CSR matrix of 32-bit
/// elements: in its encodings, its elements, its subscripts and the shape of its body.
using KernelTraits = uint32_t;

/// None unless `op` is a kernel with a sparse operand. The two highest bits are clear.
std::optional<KernelTraits> traitsOf(mlir::Operation *op);

/// Such as `coo-reduction`; empty if there are none.
std::string namesOf(KernelTraits traits);

} // namespace lockstep
