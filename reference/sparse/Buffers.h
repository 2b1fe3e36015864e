// What a sparse tensor's storage is lowered to: buffers that grow, and a record of their sizes.
#pragma once

#include "reference/OpTable.h"

namespace lockstep::sparse {

void defineBuffers(OpTable &table);

} // namespace lockstep::sparse
