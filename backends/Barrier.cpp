#include "backends/Barrier.h"

#include <unistd.h>

namespace lockstep {

// This file is compiled without unwind tables, so the search for a handler stops here. `noexcept`
// would not do: it runs the destructors in between, which forget what the process was doing.
void runBehindBarrier(void (*body)(void *), void *argument) {
  body(argument);
  _exit(0);
}

} // namespace lockstep
