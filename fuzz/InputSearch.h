// Inputs that favour edges and keep a program defined.
#pragma once

#include "oracles/Inputs.h"

namespace lockstep {

/// Makes sources of about `rows` defined inputs; fewer for a program that is much work to run. If
/// the arguments total 16 bits or fewer, none is given an input and `rows` is more than 1, it tries
/// every input instead.
InputFactory searchInputs(uint64_t seed, size_t rows);

} // namespace lockstep
