// Sorts `linalg` kernels over sparse tensors into kinds, as names sort other ops.
#pragma once

#include "mlir/IR/Operation.h"

namespace lockstep {

/// A bit for each way in which a kernel differs from a plain map over a CSR matrix of 32-bit
/// elements: in its encodings, its elements, its subscripts and the shape of its body. Lower bits
/// are the more unusual traits.
using KernelTraits = uint32_t;

/// None unless `op` is a kernel with a sparse operand. The two highest bits are clear.
std::optional<KernelTraits> traitsOf(mlir::Operation *op);

/// Whether `root` has a kernel whose meaning is in doubt, so that a fault in it says little: one
/// that ignores its sparse operands, a reduction that ignores its accumulator, a
/// `sparse_tensor.reduce` without a true identity, or blocks that do not divide a size. `root` need
/// not be valid.
bool hasDegenerateKernel(mlir::Operation *root);

/// Such as `coo-reduction`; empty if there are none.
std::string namesOf(KernelTraits traits);

} // namespace lockstep
