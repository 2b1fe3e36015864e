// `arith` ops on f80 and f128.
#pragma once

#include "reference/Decoder.h"

namespace lockstep {

/// Decodes an `arith` float op with an f80 or f128 operand or result. These types are computed
/// exactly and without intervals: a result that is not one value counts as unknown.
void decodeWideFloatOp(Decoder &decoder);

} // namespace lockstep
