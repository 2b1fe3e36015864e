// Inputs that favour edges and keep a program defined.
#pragma once

#include "oracles/Inputs.h"

namespace lockstep {

/// A given input runs twice, since `interp` settles what a specification leaves open by turns.
constexpr size_t pinnedRows = 2;

/// Makes sources of about `rows` defined inputs; fewer for a program that is much work to run. If
/// the arguments total 16 bits or fewer, none is given an input and `rows` is more than 1, it tries
/// every input instead.
InputFactory searchInputs(uint64_t seed, size_t rows, bool isPatient = true);

} // namespace lockstep
