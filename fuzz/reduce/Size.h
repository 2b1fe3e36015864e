// What counts as smaller. Every accepted step lowers this measure, so a reduction ends.
#pragma once

#include "oracles/Program.h"

namespace lockstep {

/// Compared in order: ops, outputs and blocks, kinds of types, sizes, attributes, inputs.
using Size = std::array<uint64_t, 6>;

Size sizeOf(const Program &program);

/// 0 for zero and for no attribute at all; more for what takes longer to read.
uint64_t weightOf(mlir::Attribute attribute);

} // namespace lockstep
