// The worker's end of a `RemoteJudge`. Requests and replies are JSON objects.
#pragma once

#include "backends/Worker.h"
#include "fuzz/Sequence.h"
#include "oracles/Judge.h"

namespace lockstep {

/// With `preparesCpu`, the processes that replace a dead one start with that backend set up.
Worker startJudgeServer(const Limits &limits, const Toolchain &toolchain, const Sequence &sequence,
                        bool preparesCpu);

/// Both ends are this program, so a message is known to be well-formed.
template <typename T>
T fieldOf(const llvm::json::Object &object, llvm::StringRef key) {
  T value{};
  llvm::json::Path::Root root;
  if (!fromJSON(*object.get(key), value, root))
    llvm::reportFatalInternalError(root.getError());
  return value;
}

} // namespace lockstep
