// The programs of a sweep: one op each.
#pragma once

#include "fuzz/RemoteJudge.h"

namespace lockstep {

/// A program for each combination of op, element types, attributes and target that occurs in the
/// first `Preset::sweptPrograms` of `sequence`, which has one lowering. More programs give each op
/// and its types constant operands, vectors, and each kind of shape. So a sweep needs no list of
/// its own, and has whatever the generator has.
std::vector<Case> cellsOf(const Sequence &sequence, const Backends &backends);

} // namespace lockstep
